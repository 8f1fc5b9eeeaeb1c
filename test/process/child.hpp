#pragma once

#include "../support/schedulers.hpp"

#include <sys/wait.h>
#include <unistd.h>

namespace test {

/// The alarm turns a hang into a failure.
inline pid_t fork_with_alarm() {
    const pid_t child = fork();
    if (child == 0) {
        alarm(60);
    }
    return child;
}

inline bool succeeds(pid_t child) {
    int status = -1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// Whether body() returns true in a forked child.
inline bool holds_in_child(const std::function<bool()>& body) noexcept {
    const pid_t child = fork_with_alarm();
    if (child == 0) {
        _exit(body() ? 0 : 1);
    }
    return succeeds(child);
}

/// Whether the scheduler has `count` threads. It hangs unless they run at once.
inline bool runs_at_once(weft::IScheduler& scheduler, unsigned count) {
    std::atomic<unsigned> arrived = 0;
    scheduler.parallel_for(count, [&](std::size_t /*task*/) { meet(arrived, count); });
    return arrived == count && scheduler.num_threads() == count;
}

} // namespace test
