// A plugin with weft inside, for unload.cpp.

#include <weft/runtime/scheduler.hpp>

#include <atomic>

namespace {

int count_tasks() {
    std::atomic<int> tasks = 0;
    weft::Scheduler::get().set_num_threads(3);
    weft::Scheduler::get().parallel_for(6, [&](std::size_t /*task*/) { ++tasks; });
    return tasks;
}

/// Schedules while the plugin is being unloaded.
const struct LastJob {
    ~LastJob() { count_tasks(); }
} last_job;

} // namespace

/// On the default pool, a custom one, or OpenMP.
extern "C" int run_job(int way) {
    using weft::Scheduler;
    if (way == 1) {
        Scheduler::set(std::make_shared<weft::CPPScheduler>());
    } else if (way == 2 && Scheduler::is_available(Scheduler::Type::OMP)) {
        Scheduler::set(Scheduler::Type::OMP);
    }
    return count_tasks();
}
