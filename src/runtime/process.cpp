#include "process.hpp"

#include <pthread.h>

#include <chrono>
#include <mutex>
#include <thread>

namespace weft::detail {
namespace {

constinit std::atomic<unsigned> current_generation = 1;
constinit ProcessLock choosing;
/// Taken after `choosing`, under which pools are made.
constinit ProcessLock listing;
constinit ThreadOwner* owners = nullptr;

} // namespace

struct ProcessEvents {
    static void before_fork() {
        choosing.lock();
        listing.lock();
    }

    static void in_parent() {
        listing.unlock();
        choosing.unlock();
    }

    static void in_child() {
        ++current_generation;
        for (ThreadOwner* owner = owners; owner != nullptr; owner = owner->next_) {
            owner->forget_threads();
        }
    }

    static void before_unloading() {
        const std::scoped_lock lock(listing);
        for (ThreadOwner* owner = owners; owner != nullptr; owner = owner->next_) {
            owner->retire_threads();
        }
    }
};

namespace {

// The priority puts these outside the lives of all static objects, whose constructors and destructors may schedule.
[[gnu::constructor(101)]] void on_load() {
    pthread_atfork(ProcessEvents::before_fork, ProcessEvents::in_parent, ProcessEvents::in_child);
}

[[gnu::destructor(101)]] void on_unload() { ProcessEvents::before_unloading(); }

} // namespace

unsigned process_generation() { return current_generation.load(std::memory_order_relaxed); }

void ProcessLock::lock() {
    for (unsigned tries = 0; !try_lock(); ++tries) {
        if (tries < 100) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(std::chrono::microseconds(50));
        }
    }
}

ProcessLock& choice_lock() { return choosing; }

void ThreadOwner::enlist() {
    const std::scoped_lock lock(listing);
    next_ = owners;
    owners = this;
}

void ThreadOwner::withdraw() {
    const std::scoped_lock lock(listing);
    ThreadOwner** link = &owners;
    while (*link != this) {
        link = &(*link)->next_;
    }
    *link = next_;
}

} // namespace weft::detail
