#pragma once

#include "process.hpp"

#include <weft/core/executor.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace weft::detail {

/// One job at a time. The caller takes tasks too, so a worker that is slow to wake delays nothing. Workers beyond the
/// size sleep until it grows again.
class ThreadPool final : ThreadOwner {
public:
    ThreadPool() { enlist(); }
    ~ThreadPool();

    /// Less than was asked for, if the system has refused a thread.
    unsigned size() const { return size_; }
    /// If a job is running, the next one starts any workers that are missing.
    void resize(unsigned threads);
    /// False, having done nothing, if there is nothing to share or the pool is in use.
    bool try_run(std::size_t count, TaskRef task);

private:
    /// Waits for a condition on atomics: spinning at first, since waking a sleeper costs as much as a small job.
    class Signal {
    public:
        template <class Condition>
        void wait(const Condition& ready);
        void notify();

    private:
        std::mutex mutex_;
        std::condition_variable wake_;
        std::atomic<unsigned> sleepers_ = 0;
    };

    /// The workers, and all that they may leave half changed.
    struct Crew {
        std::atomic<bool> stopping = false;
        std::vector<std::thread> workers;
        const TaskRef* task = nullptr;
        std::atomic<std::size_t> unclaimed = 0;
        std::atomic<std::size_t> unfinished = 0;
        Signal resized;
        Signal work_posted;
        Signal work_done;
    };

    void forget_threads() override;
    void retire_threads() override;

    void run_unclaimed();
    void work(std::size_t number);
    void start_workers();
    void stop_workers();

    ProcessLock in_use_;
    std::atomic<unsigned> size_ = 1;
    Crew crew_;
};

} // namespace weft::detail
