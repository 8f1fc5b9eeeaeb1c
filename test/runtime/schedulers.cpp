#include "../support/schedulers.hpp"
#include "../support/tensors.hpp"

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

using namespace test;
using namespace weft;

namespace {

struct Idle : ICPPKernel {
    const char* name() const override { return "Idle"; }
};

/// A user's kernel that runs a function on each part and remembers the parts.
class Probe : public ICPPKernel {
public:
    struct Part {
        Window window;
        ThreadInfo info;
        std::thread::id thread;
    };

    explicit Probe(const TensorShape& shape, std::function<void(const Window&)> body = {}) : body_(std::move(body)) {
        configure(calculate_max_window(TensorInfo(shape, 1, DataType::U8)));
    }

    const char* name() const override { return "Probe"; }
    bool is_parallelisable() const override { return parallelisable; }

    void run(const Window& window, const ThreadInfo& info) override {
        if (body_) {
            body_(window);
        }
        const std::scoped_lock lock(mutex_);
        parts.push_back({window, info, std::this_thread::get_id()});
    }

    void run_nd(const Window& window, const ThreadInfo& info, const Window& locator) override {
        run(window, info);
        const std::scoped_lock lock(mutex_);
        locators.insert(to_string(locator));
    }

    /// Whether the parts lie in the window, share no step and miss none.
    bool is_covered_once() const {
        std::size_t total = 0;
        for (const Part& part : parts) {
            const auto meets = [&](const Part& other) {
                bool shared = &other != &part;
                for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
                    shared = shared && part.window[axis].start() < other.window[axis].end() &&
                             other.window[axis].start() < part.window[axis].end();
                }
                return shared;
            };
            if (!window().contains(part.window) || std::ranges::any_of(parts, meets)) {
                return false;
            }
            total += part.window.num_iterations_total();
        }
        return total == window().num_iterations_total();
    }

    bool parallelisable = true;
    std::vector<Part> parts;
    std::set<std::string> locators;

private:
    std::function<void(const Window&)> body_;
    std::mutex mutex_;
};

} // namespace

static_assert(Executor<IScheduler>);

TEST_CASE("the process-wide scheduler can be set in any order") {
    Scheduler::set(Scheduler::Type::ST);
    CHECK(Scheduler::get_type() == Scheduler::Type::ST);
    Scheduler::get().set_num_threads(4);
    Probe probe({100, 100});
    Scheduler::get().schedule(&probe, IScheduler::split_dimensions_all);
    CHECK(probe.locators.size() == 1);
    CHECK(probe.is_covered_once());

    Scheduler::set(Scheduler::Type::CPP);
    CHECK(Scheduler::get().num_threads() == CPUInfo::get_cpu_num());
    CHECK(mentions(error_from([] { Scheduler::set(nullptr); }), "null"));
    CHECK(error_from([] { Scheduler::set(Scheduler::Type::OMP); }).empty() ==
          Scheduler::is_available(Scheduler::Type::OMP));
    Scheduler::set(Scheduler::Type::CPP);
}

TEST_CASE("a short axis gives way to another, and a small job stays on the caller") {
    with_each_scheduler([](IScheduler& scheduler) {
        for (const TensorShape& shape : {TensorShape(100, 10), TensorShape(4000000, 1), TensorShape(65536, 1, 64)}) {
            Probe probe(shape);
            scheduler.schedule(&probe, Window::DimY);
            CHECK(probe.is_covered_once());
            std::set<int> ids;
            for (const Probe::Part& part : probe.parts) {
                ids.insert(part.info.thread_id);
                CHECK(part.info.num_threads == 4);
                CHECK(part.info.cpu_info != nullptr);
            }
            CHECK(ids == std::set{0, 1, 2, 3});
        }
        Probe small({4, 4});
        Probe indivisible({1000, 1000});
        indivisible.parallelisable = false;
        ITensorPack none;
        const Window half = indivisible.window().split_window(Window::DimY, 0, 2);
        CHECK(mentions(error_from([&] { scheduler.schedule_op(&indivisible, Window::DimY, half, none); }),
                       "cannot be split"));
        for (Probe* probe : {&small, &indivisible}) {
            scheduler.schedule(probe, Window::DimY);
            REQUIRE(probe->parts.size() == 1);
            CHECK(probe->parts[0].thread == std::this_thread::get_id());
            CHECK(probe->is_covered_once());
        }
    });
}

TEST_CASE("dynamic parts, grids and empty windows") {
    with_each_scheduler([](IScheduler& scheduler) {
        Probe dynamic({10, 100});
        scheduler.schedule(&dynamic, {Window::DimY, IScheduler::StrategyHint::DYNAMIC, 23});
        CHECK(dynamic.parts.size() == 23);
        CHECK(dynamic.is_covered_once());

        Probe grid({100, 100});
        scheduler.schedule(&grid, IScheduler::split_dimensions_all);
        CHECK(grid.locators ==
              std::set<std::string>{"[0,2) x [0,2)", "[1,2) x [0,2)", "[0,2) x [1,2)", "[1,2) x [1,2)"});
        CHECK(grid.is_covered_once());

        Probe empty(TensorShape(0));
        scheduler.schedule(&empty, Window::DimY);
        CHECK(empty.parts.empty());
    });
}

TEST_CASE("every scheduler gives a kernel's exact result, with tensors or a pack") {
    with_each_scheduler([](IScheduler& scheduler) {
        for (const TensorShape& shape : {TensorShape(1000000, 1), TensorShape(16384, 1, 64), TensorShape(1000, 1000)}) {
            // In place, so an element written twice would come out wrong.
            Tensor values = tensor_filled<float>(shape, 10);
            const Tensor three = tensor_filled<float>({1}, 3);
            AbsoluteDifferenceKernel kernel;
            kernel.configure(&values, &three, &values);
            ITensorPack pack;
            scheduler.schedule_op(&kernel, Window::DimY, kernel.window(), pack);
            pack.add_tensor(ACL_SRC_0, &values);
            pack.add_tensor(ACL_SRC_1, &three);
            pack.add_tensor(ACL_DST, &values);
            scheduler.schedule_op(&kernel, IScheduler::split_dimensions_all, pack);

            Window beyond = kernel.window();
            beyond.set(Window::DimY, {0, 1001});
            CHECK(mentions(error_from([&] { scheduler.schedule_op(&kernel, Window::DimY, beyond, pack); }), "window",
                           "[0,1001)"));
            CHECK((values_of<float>(values) == std::vector<float>(shape.total_size(), 4)));
        }
    });
}

TEST_CASE("what a part throws reaches the caller, and the scheduler goes on") {
    with_each_scheduler([](IScheduler& scheduler) {
        Probe failing({100, 100}, [](const Window& part) {
            if (part.y().start() > 0) {
                throw std::out_of_range("from a part");
            }
        });
        CHECK_THROWS_WITH_AS(scheduler.schedule(&failing, Window::DimY), "from a part", std::out_of_range);
        Probe next({100, 100});
        CHECK(mentions(error_from([&] { scheduler.schedule(nullptr, Window::DimY); }), "null"));
        CHECK(mentions(error_from([&] { scheduler.schedule(&next, 6); }), "split dimension is 6"));
        ITensorPack pack;
        pack.add_const_tensor(ACL_SRC, nullptr);
        CHECK(mentions(error_from([&] { scheduler.schedule_op(&next, Window::DimY, pack); }), "Probe", "run_op"));
        scheduler.schedule(&next, Window::DimY);
        CHECK(next.is_covered_once());
    });
}

TEST_CASE("a schedule from inside a worker") {
    with_each_scheduler([](IScheduler& scheduler) {
        std::atomic<int> complete = 0;
        Probe outer({100, 100}, [&](const Window& /*part*/) {
            Probe inner({50, 50});
            scheduler.schedule(&inner, Window::DimY);
            complete += inner.is_covered_once() ? 1 : 0;
        });
        scheduler.schedule(&outer, Window::DimY);
        CHECK(complete == 4);
    });
}

TEST_CASE("the pool's threads really run at once, also after they have slept or been left out") {
    CPPScheduler pool(3);
    const auto check_all_meet = [&] {
        std::atomic<unsigned> arrived = 0;
        pool.parallel_for(3, [&](std::size_t /*task*/) { meet(arrived, 3); });
        CHECK(arrived == 3U);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    };
    check_all_meet();
    check_all_meet();

    pool.set_num_threads(1);
    std::atomic<int> elsewhere = 0;
    pool.parallel_for(8, [&, caller = std::this_thread::get_id()](std::size_t /*task*/) {
        std::this_thread::sleep_for(std::chrono::milliseconds(3));
        elsewhere += std::this_thread::get_id() == caller ? 0 : 1;
    });
    CHECK(elsewhere == 0);
    pool.set_num_threads(3);
    check_all_meet();
}

TEST_CASE("two threads share one pool while a third resizes it") {
    CPPScheduler pool(3);
    constexpr int runs = 10000;
    const auto count_rows = [&](std::vector<int>& counts) {
        Probe probe({8, counts.size()}, [&](const Window& part) {
            std::for_each(counts.begin() + part.y().start(), counts.begin() + part.y().end(),
                          [](int& count) { ++count; });
        });
        for (int run = 0; run < runs; ++run) {
            pool.schedule(&probe, Window::DimY);
        }
    };
    std::vector<int> first(64);
    std::vector<int> second(64);
    {
        const std::jthread one(count_rows, std::ref(first));
        const std::jthread two(count_rows, std::ref(second));
        for (unsigned i = 0; i < 50; ++i) {
            pool.set_num_threads(2 + i % 3);
            std::this_thread::yield();
        }
    }
    CHECK(first == std::vector<int>(64, runs));
    CHECK(second == std::vector<int>(64, runs));
}

TEST_CASE("a kernel that overrides nothing can be split, has no border and refuses to run") {
    Idle kernel;
    CHECK((kernel.is_parallelisable() && kernel.border_size().empty()));
    CHECK(mentions(error_from([&] { kernel.run(kernel.window(), {}); }), "Idle", "run"));
}
