#pragma once

#include <atomic>

// What the schedulers and kernels need to outlive a fork, which copies their memory but only one thread.
namespace weft::detail {

/// 1 in the process that loaded weft, and one more in each forked child than in its parent.
unsigned process_generation();

/// A mutex that a forked child finds free. It needs no destructor, and may be tried by the thread that holds it.
class ProcessLock {
public:
    bool try_lock() {
        const unsigned generation = process_generation();
        return held_in_.exchange(generation, std::memory_order_acquire) != generation;
    }
    void lock();
    void unlock() { held_in_.store(0, std::memory_order_release); }

private:
    std::atomic<unsigned> held_in_ = 0;
};

/// Guards the process-wide choice of scheduler. A fork waits for it, so the child sees no change half made.
ProcessLock& choice_lock();

/// Something with threads, which are gone in a forked child, and must go before their code is unloaded.
class ThreadOwner {
public:
    ThreadOwner(const ThreadOwner&) = delete;
    ThreadOwner& operator=(const ThreadOwner&) = delete;

    /// Called in a forked child, while it has one thread.
    virtual void forget_threads() = 0;
    /// Called at exit too, so other threads may be in a job, or start one later.
    virtual void retire_threads() = 0;

protected:
    ThreadOwner() = default;
    ~ThreadOwner() = default;

    /// The calls above come between these two.
    void enlist();
    void withdraw();

private:
    friend struct ProcessEvents;

    ThreadOwner* next_ = nullptr;
};

} // namespace weft::detail
