#include "thread_pool.hpp"

#include "first_exception.hpp"

#include <weft/runtime/scheduler.hpp>

#include <chrono>
#include <system_error>
#include <utility>

namespace weft {
namespace detail {

template <class Condition>
void ThreadPool::Signal::wait(const Condition& ready) {
    const auto give_up = std::chrono::steady_clock::now() + std::chrono::microseconds(200);
    while (!ready()) {
        if (std::chrono::steady_clock::now() > give_up) {
            std::unique_lock lock(mutex_);
            ++sleepers_;
            wake_.wait(lock, ready);
            --sleepers_;
            return;
        }
        std::this_thread::yield();
    }
}

void ThreadPool::Signal::notify() {
    if (sleepers_ > 0) {
        // A sleeper that has tested the condition but is not yet waiting holds the mutex.
        mutex_.lock();
        mutex_.unlock();
        wake_.notify_all();
    }
}

ThreadPool::~ThreadPool() {
    withdraw();
    stop_workers();
}

void ThreadPool::resize(unsigned threads) {
    size_ = threads;
    crew_.resized.notify();
    if (const std::unique_lock turn(in_use_, std::try_to_lock); turn) {
        start_workers();
    }
}

bool ThreadPool::try_run(std::size_t count, TaskRef task) {
    if (count < 2 || !in_use_.try_lock()) {
        return false;
    }
    const std::scoped_lock turn(std::adopt_lock, in_use_);
    start_workers();
    FirstException error;
    const FloatControl callers = FloatControl::current();
    const auto guarded = [&](std::size_t number) {
        const FloatControlScope scope(callers);
        error.guard([&] { task(number); });
    };
    const auto has_forked = [generation = process_generation()] { return process_generation() != generation; };
    const TaskRef shared(guarded);
    crew_.task = &shared;
    crew_.unfinished = count - 1;
    crew_.unclaimed = count - 1;
    crew_.work_posted.notify();
    guarded(0);
    run_unclaimed();
    crew_.work_done.wait([&] { return crew_.unfinished == 0 || has_forked(); });
    if (has_forked()) {
        throw Error("parallel_for: this process was forked inside a task, so the job's other threads are lost; wanted "
                    "exec or _exit before the task returns");
    }
    error.rethrow();
    return true;
}

// The old crew is not destroyed, since that would wait for its threads. The next job starts new ones.
void ThreadPool::forget_threads() { std::construct_at(&crew_); }

// A pool in use means an exit, which must not wait for the job. Otherwise the turn is kept, so that later jobs run on
// their callers.
void ThreadPool::retire_threads() {
    if (in_use_.try_lock()) {
        stop_workers();
    }
}

void ThreadPool::run_unclaimed() {
    for (std::size_t number = crew_.unclaimed; number > 0; number = crew_.unclaimed) {
        if (crew_.unclaimed.compare_exchange_weak(number, number - 1)) {
            (*crew_.task)(number);
            if (--crew_.unfinished == 0) {
                crew_.work_done.notify();
            }
        }
    }
}

// The caller is number 0.
void ThreadPool::work(std::size_t number) {
    while (!crew_.stopping) {
        crew_.work_posted.wait([&] { return crew_.unclaimed > 0 || crew_.stopping; });
        if (number < size_) {
            run_unclaimed();
        } else {
            crew_.resized.wait([&] { return number < size_ || crew_.stopping; });
        }
    }
}

void ThreadPool::start_workers() {
    const auto threads = [&] { return static_cast<unsigned>(crew_.workers.size() + 1); };
    try {
        while (threads() < size_) {
            crew_.workers.emplace_back([this, number = threads()] { work(number); });
        }
    } catch (const std::system_error&) {
        // The threads that there are can do any job.
        size_ = threads();
    } catch (...) {
        size_ = threads();
        throw;
    }
}

void ThreadPool::stop_workers() {
    crew_.stopping = true;
    crew_.resized.notify();
    crew_.work_posted.notify();
    for (std::thread& worker : std::exchange(crew_.workers, {})) {
        worker.join();
    }
}

} // namespace detail

CPPScheduler::CPPScheduler(unsigned count) : own_pool_(std::make_unique<detail::ThreadPool>()), pool_(*own_pool_) {
    set_num_threads(count);
}

CPPScheduler::CPPScheduler(detail::ThreadPool& pool) : pool_(pool) { set_num_threads(0); }

CPPScheduler::~CPPScheduler() = default;

void CPPScheduler::set_num_threads(unsigned count) { pool_.resize(count == 0 ? CPUInfo::get_cpu_num() : count); }

unsigned CPPScheduler::num_threads() const { return pool_.size(); }

void CPPScheduler::parallel_for(std::size_t count, TaskRef task) {
    if (!pool_.try_run(count, task)) {
        detail::run_in_turn(count, task);
    }
}

} // namespace weft
