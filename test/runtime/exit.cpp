// Leaves main while other threads keep the pool busy, and schedules once more from a static destructor.

#include <weft/runtime/scheduler.hpp>

#include <atomic>
#include <cstdlib>
#include <thread>

namespace {

constinit std::atomic<int> jobs = 0;

void run_job() {
    std::atomic<int> tasks = 0;
    weft::Scheduler::get().parallel_for(6, [&](std::size_t /*task*/) { ++tasks; });
    if (tasks != 6) {
        std::abort();
    }
    ++jobs;
}

/// Made before the scheduler, so destroyed after it would be.
const struct LastUser {
    ~LastUser() { run_job(); }
} last_user;

} // namespace

int main() {
    weft::Scheduler::get().set_num_threads(3);
    for (unsigned user = 0; user < 2; ++user) {
        std::thread([user] {
            for (unsigned round = 0;; ++round) {
                run_job();
                if (user == 0 && round % 16 == 0) {
                    weft::Scheduler::get().set_num_threads(2 + round % 3);
                }
            }
        }).detach();
    }
    while (jobs < 500) {
        std::this_thread::yield();
    }
}
