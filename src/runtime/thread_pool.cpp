#include "first_exception.hpp"

#include <weft/runtime/scheduler.hpp>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace weft {
namespace detail {
namespace {

/// Waits for a condition on atomics: spinning at first, since waking a sleeper costs as much as a small job.
class Signal {
public:
    template <class Condition>
    void wait(const Condition& ready) {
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

    void notify() {
        if (sleepers_ > 0) {
            // A sleeper that has tested the condition but is not yet waiting holds the mutex.
            mutex_.lock();
            mutex_.unlock();
            wake_.notify_all();
        }
    }

private:
    std::mutex mutex_;
    std::condition_variable wake_;
    std::atomic<unsigned> sleepers_ = 0;
};

} // namespace

/// One job at a time. The caller takes tasks too, so a worker that is slow to wake delays nothing. Workers beyond the
/// size sleep until it grows again.
class ThreadPool {
public:
    ThreadPool() = default;
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() {
        stopping_ = true;
        resized_.notify();
        work_posted_.notify();
        for (std::thread& worker : workers_) {
            worker.join();
        }
    }

    unsigned size() const { return size_; }

    /// If a job is running, the next one starts any workers that are missing.
    void resize(unsigned threads) {
        size_ = threads;
        resized_.notify();
        if (const std::unique_lock turn(in_use_, std::try_to_lock); turn) {
            start_workers();
        }
    }

    /// False, having done nothing, if the pool is in use.
    bool try_run(std::size_t count, TaskRef task) {
        const std::unique_lock turn(in_use_, std::try_to_lock);
        if (!turn) {
            return false;
        }
        start_workers();
        FirstException error;
        const auto guarded = [&](std::size_t number) { error.guard([&] { task(number); }); };
        const TaskRef shared(guarded);
        task_ = &shared;
        unfinished_ = count - 1;
        unclaimed_ = count - 1;
        work_posted_.notify();
        guarded(0);
        run_unclaimed();
        work_done_.wait([&] { return unfinished_ == 0; });
        error.rethrow();
        return true;
    }

private:
    /// Unlike std::mutex, it may be tried by the thread that holds it, as a nested job does.
    class Flag {
    public:
        bool try_lock() { return !held_.exchange(true); }
        void unlock() { held_ = false; }

    private:
        std::atomic<bool> held_ = false;
    };

    void run_unclaimed() {
        for (std::size_t number = unclaimed_; number > 0; number = unclaimed_) {
            if (unclaimed_.compare_exchange_weak(number, number - 1)) {
                (*task_)(number);
                if (--unfinished_ == 0) {
                    work_done_.notify();
                }
            }
        }
    }

    /// The caller is number 0.
    void work(std::size_t number) {
        while (!stopping_) {
            work_posted_.wait([&] { return unclaimed_ > 0 || stopping_; });
            if (number < size_) {
                run_unclaimed();
            } else {
                resized_.wait([&] { return number < size_ || stopping_; });
            }
        }
    }

    void start_workers() {
        try {
            while (workers_.size() + 1 < size_) {
                workers_.emplace_back([this, number = workers_.size() + 1] { work(number); });
            }
        } catch (...) {
            size_ = static_cast<unsigned>(workers_.size() + 1);
            throw;
        }
    }

    Flag in_use_;
    std::atomic<unsigned> size_ = 1;
    std::atomic<bool> stopping_ = false;
    std::vector<std::thread> workers_;
    const TaskRef* task_ = nullptr;
    std::atomic<std::size_t> unclaimed_ = 0;
    std::atomic<std::size_t> unfinished_ = 0;
    Signal resized_;
    Signal work_posted_;
    Signal work_done_;
};

} // namespace detail

CPPScheduler::CPPScheduler(unsigned count) : pool_(std::make_unique<detail::ThreadPool>()) { set_num_threads(count); }

CPPScheduler::~CPPScheduler() = default;

void CPPScheduler::set_num_threads(unsigned count) { pool_->resize(count == 0 ? CPUInfo::get_cpu_num() : count); }

unsigned CPPScheduler::num_threads() const { return pool_->size(); }

void CPPScheduler::parallel_for(std::size_t count, TaskRef task) {
    if (count < 2 || !pool_->try_run(count, task)) {
        IScheduler::parallel_for(count, task);
    }
}

} // namespace weft
