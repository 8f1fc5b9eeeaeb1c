#include "../support/schedulers.hpp"
#include "../support/tensors.hpp"

#include <barrier>

using namespace test;
using namespace weft;

namespace {

/// 64 by 12, with y + 1 in row y. It sums to 4992.
Tensor numbered_rows() {
    std::vector<std::uint8_t> values;
    for (std::uint8_t row = 1; row <= 12; ++row) {
        values.insert(values.end(), 64, row);
    }
    return tensor_of({64, 12}, values);
}

void run_rows(ICPPKernel& kernel, Index start, Index end) {
    Window part = kernel.window();
    part.set(Window::DimY, {start, end});
    kernel.run(part, {});
}

/// Two threads run a kernel at once, many times. After each time, take() must be true, and clear the results.
void check_shared(ICPPKernel& kernel, const std::function<bool()>& take) {
    CPPScheduler pool(2);
    int wrong = 0;
    std::barrier finished(2, [&]() noexcept { wrong += take() ? 0 : 1; });
    const auto run = [&](bool sometimes_by_hand) {
        for (int round = 0; round < 300; ++round) {
            if (sometimes_by_hand && round % 3 == 0 && kernel.is_parallelisable()) {
                run_rows(kernel, 5, 12);
                run_rows(kernel, 0, 5);
            } else {
                pool.schedule(&kernel, {Window::DimY, IScheduler::StrategyHint::DYNAMIC, 12});
            }
            finished.arrive_and_wait();
        }
    };
    std::thread other(run, true);
    run(false);
    other.join();
    CHECK(wrong == 0);
}

/// Runs something else after the first of a job's tasks.
struct Interrupted : Spawner {
    void parallel_for(std::size_t count, TaskRef task) override {
        task(0);
        interruption();
        for (std::size_t number = 1; number < count; ++number) {
            task(number);
        }
    }

    std::function<void()> interruption;
};

} // namespace

TEST_CASE("two threads may run one whole-image reduction") {
    const Tensor image = numbered_rows();
    std::int64_t sum = 0;
    SumKernel summing;
    summing.configure(&image, &sum);
    check_shared(summing, [&] { return std::exchange(sum, 0) == 4992; });

    Distribution1D bins(2, 1, 12);
    HistogramKernel counting;
    counting.configure(&image, &bins);
    check_shared(counting, [&] {
        return std::exchange(bins.buffer()[0], 0) == 384 && std::exchange(bins.buffer()[1], 0) == 384;
    });

    std::array<std::int32_t, 2> range{};
    MinMaxLocationKernel extremes;
    extremes.configure(&image, range.data(), &range[1]);
    check_shared(extremes, [&] { return std::exchange(range, {}) == std::array{1, 12}; });

    Coordinates2DArray places(200);
    extremes.configure(&image, range.data(), &range[1], &places);
    check_shared(extremes, [&] {
        const bool are_listed = places.num_values() == 64 && places.at(63) == Coordinates2D{63, 0};
        places.clear();
        return are_listed;
    });
}

TEST_CASE("what runs in the middle of a scheduled reduction does not reach its total") {
    const Tensor image = numbered_rows();
    std::int64_t sum = 0;
    SumKernel kernel;
    kernel.configure(&image, &sum);
    const IScheduler::Hints halves(Window::DimY, IScheduler::StrategyHint::DYNAMIC, 2);
    Interrupted scheduler;
    scheduler.set_num_threads(2);
    scheduler.interruption = [&] {
        CPPScheduler(2).schedule(&kernel, halves);
        CHECK(std::exchange(sum, 0) == 4992);
        run_rows(kernel, 0, 6);
    };
    scheduler.schedule(&kernel, halves);
    CHECK(sum == 4992);
}

TEST_CASE("parts that overlap, or were left over from another image, give no wrong total") {
    const Tensor image = numbered_rows();
    std::int64_t sum = 0;
    SumKernel kernel;
    kernel.configure(&image, &sum);
    run_rows(kernel, 0, 8);
    CHECK(sum == 0);
    run_rows(kernel, 4, 12);
    CHECK(sum == 4992);

    run_rows(kernel, 8, 12);
    std::fill_n(image.buffer(), 64 * 12, 1);
    for (const Index start : {0, 4, 8}) {
        run_rows(kernel, start, start + 4);
    }
    CHECK(sum == 768);
}
