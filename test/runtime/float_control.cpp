#include "../support/schedulers.hpp"
#include "../support/tensors.hpp"

#include <weft/weft.hpp>

#include <cfenv>

using namespace test;
using namespace weft;

namespace {

/// Whether this thread rounds up, in float and in long double, flushes results to zero, and takes tiny inputs as zero.
std::array<bool, 4> observed_settings() {
    const volatile float one = 1;
    const volatile float least_normal = std::numeric_limits<float>::min();
    const volatile float subnormal = 1e-40F;
    return {one + least_normal > 1, static_cast<long double>(one) + 1e-60L > 1,
            std::bit_cast<std::uint32_t>(least_normal / 4) == 0, subnormal * 1e30F == 0};
}

constexpr std::array usual_settings{false, false, false, false};
constexpr std::array unusual_settings{true, true, true, true};

void with_unusual_settings(const std::function<void()>& body) {
    std::fenv_t saved{};
    std::fegetenv(&saved);
    std::fesetround(FE_UPWARD);
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#else
    std::uint64_t fpcr = 0;
    asm volatile("mrs %0, fpcr" : "=r"(fpcr));
    asm volatile("msr fpcr, %0" : : "r"(fpcr | 1U << 24));
#endif
    body();
    std::fesetenv(&saved);
}

/// How many of the scheduler's threads have these settings in a task.
unsigned threads_with(IScheduler& scheduler, const std::array<bool, 4>& settings) {
    std::atomic<unsigned> arrived = 0;
    std::atomic<unsigned> matches = 0;
    scheduler.parallel_for(scheduler.num_threads(), [&](std::size_t /*task*/) {
        meet(arrived, scheduler.num_threads());
        matches += observed_settings() == settings ? 1 : 0;
    });
    return matches;
}

/// A user's scheduler whose threads have the default settings, and which counts the tasks that leave them changed.
struct DefaultThreads : Spawner {
    void parallel_for(std::size_t count, TaskRef task) override {
        Spawner::parallel_for(count, [&](std::size_t number) {
            std::fesetenv(FE_DFL_ENV);
            task(number);
            ++(observed_settings() == usual_settings ? restored : changed);
        });
    }

    std::atomic<int> restored = 0;
    std::atomic<int> changed = 0;
};

} // namespace

TEST_CASE("workers take the caller's floating-point settings, whenever they were started") {
    with_each_scheduler([](IScheduler& scheduler) {
        CHECK(threads_with(scheduler, usual_settings) == 4);
        with_unusual_settings([&] { CHECK(threads_with(scheduler, unusual_settings) == 4); });
        CHECK(threads_with(scheduler, usual_settings) == 4);
    });
    CPPScheduler pool(1);
    with_unusual_settings([&] { pool.set_num_threads(3); });
    CHECK(threads_with(pool, usual_settings) == 3);
}

TEST_CASE("a user's threads take the caller's floating-point settings in both layers, and get their own back") {
    DefaultThreads threads;
    threads.set_num_threads(2);
    constexpr Index count = 1 << 20;
    const Tensor ones = tensor_filled<float>({count}, 1);
    const Tensor tiny = tensor_filled<float>({1}, 1e-20F);
    Tensor sums = tensor_filled<float>({count}, 0);
    AdditionKernel kernel;
    kernel.configure(&ones, &tiny, &sums, ConvertPolicy::SATURATE);
    const View<const float, 1> input(reinterpret_cast<const float*>(ones.buffer()), {count});
    std::vector<float> typed(count);
    float most = 0;
    with_unusual_settings([&] {
        threads.schedule(&kernel, Window::DimX);
        CHECK(assign(View<float, 1>(typed.data(), {count}), input + 1e-20F, threads));
        most = min_max(input + 1e-20F, threads).value.max;
    });
    const float above_one = std::nextafter(1.0F, 2.0F);
    CHECK(std::ranges::count(values_of<float>(sums), above_one) == count);
    CHECK(std::ranges::count(typed, above_one) == count);
    CHECK(most == above_one);
    CHECK(threads.restored == 6);
    CHECK(threads.changed == 0);
}
