#include "../support/tensors.hpp"
#include "child.hpp"

using namespace test;
using namespace weft;

TEST_CASE("a forked child runs jobs and raises the thread count, and so does its own child") {
    with_each_scheduler([](IScheduler& scheduler) {
        CHECK(runs_at_once(scheduler, 4));
        CHECK(holds_in_child([&] {
            const bool ran = runs_at_once(scheduler, 4);
            scheduler.set_num_threads(6);
            return ran && runs_at_once(scheduler, 6) && holds_in_child([&] { return runs_at_once(scheduler, 6); });
        }));
        CHECK(runs_at_once(scheduler, 4));
    });
}

TEST_CASE("a forked child destroys a pool whose workers were awake or asleep") {
    auto pool = std::make_unique<CPPScheduler>(3);
    for (const int milliseconds : {0, 20}) {
        CHECK(runs_at_once(*pool, 3));
        std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
        CHECK(holds_in_child([&] {
            pool.reset();
            CPPScheduler fresh(2);
            return runs_at_once(fresh, 2);
        }));
    }
}

TEST_CASE("a child forked during another thread's job has the pool to itself") {
    CPPScheduler pool(2);
    std::atomic<unsigned> started = 0;
    std::atomic<unsigned> released = 0;
    const std::jthread user([&] {
        pool.parallel_for(2, [&](std::size_t /*task*/) {
            meet(started, 3);
            meet(released, 3);
        });
    });
    meet(started, 3);
    CHECK(holds_in_child([&] { return runs_at_once(pool, 2); }));
    meet(released, 3);
}

TEST_CASE("a child forked while other threads hold locks can take them") {
    const Tensor image = tensor_filled<std::uint8_t>({512, 512}, 1);
    std::int64_t sum = 0;
    SumKernel kernel;
    kernel.configure(&image, &sum);
    const auto choose = [] {
        Scheduler::set(Scheduler::Type::CPP);
        Scheduler::get().set_num_threads(2);
    };
    const auto total = [&] {
        kernel.run(kernel.window().split_window(Window::DimY, 0, 2), {});
        kernel.run(kernel.window().split_window(Window::DimY, 1, 2), {});
    };
    choose();
    CHECK(runs_at_once(Scheduler::get(), 2));
    std::atomic<unsigned> started = 0;
    const auto repeat = [&](const std::stop_token& stop, const std::function<void()>& body) {
        for (meet(started, 3); !stop.stop_requested();) {
            body();
        }
    };
    const std::jthread chooser(repeat, choose);
    const std::jthread totaller(repeat, total);
    meet(started, 3);
    for (int round = 0; round < 20; ++round) {
        REQUIRE(holds_in_child([&] {
            sum = 0;
            choose();
            total();
            return sum == Index{512} * 512 && runs_at_once(Scheduler::get(), 2);
        }));
    }
}

TEST_CASE("a child forked inside a task is told that the job is lost") {
    CPPScheduler pool(2);
    std::atomic<unsigned> started = 0;
    pid_t child = -1;
    const std::string error = error_from([&] {
        pool.parallel_for(2, [&](std::size_t task) {
            meet(started, 2);
            if (task == 0) {
                child = fork_with_alarm();
            }
        });
    });
    if (child == 0) {
        _exit(mentions(error, "forked inside a task") ? 0 : 1);
    }
    CHECK(error.empty());
    CHECK(succeeds(child));
}
