#pragma once

#include "doctest.hpp"

#include <weft/runtime/scheduler.hpp>

#include <atomic>
#include <functional>
#include <thread>

namespace test {

/// A user's scheduler, with a new thread for each task.
class Spawner : public weft::IScheduler {
public:
    void set_num_threads(unsigned count) override { threads_ = count; }
    unsigned num_threads() const override { return threads_; }

    void parallel_for(std::size_t count, weft::TaskRef task) override {
        std::vector<std::jthread> threads;
        threads.reserve(count);
        for (std::size_t number = 0; number < count; ++number) {
            threads.emplace_back(task, number);
        }
    }

private:
    unsigned threads_ = 1;
};

/// Runs `body` with each threaded scheduler as the process-wide one, on four threads.
inline void with_each_scheduler(const std::function<void(weft::IScheduler&)>& body) {
    using weft::Scheduler;
    Scheduler::set(std::make_shared<Spawner>());
    for (const auto type : {Scheduler::Type::CUSTOM, Scheduler::Type::OMP, Scheduler::Type::CPP}) {
        if (Scheduler::is_available(type)) {
            CAPTURE(static_cast<int>(type));
            Scheduler::set(type);
            Scheduler::get().set_num_threads(4);
            body(Scheduler::get());
            Scheduler::get().set_num_threads(0);
        }
    }
}

/// Returns once `count` threads have called it, so each task that does has a thread of its own.
inline void meet(std::atomic<unsigned>& arrived, unsigned count) {
    for (++arrived; arrived < count;) {
        std::this_thread::yield();
    }
}

} // namespace test
