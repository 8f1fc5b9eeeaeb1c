#include "first_exception.hpp"

#include <weft/runtime/scheduler.hpp>

// A scheduler overrides `parallel_for` or `run_workloads`, and the default of each calls the other.
namespace weft {
namespace {

/// One call of a `parallel_for`.
struct NumberedTask {
    void operator()(const ThreadInfo& /*info*/) const { (*task)(number); }

    const TaskRef* task;
    std::size_t number;
};

} // namespace

void IScheduler::parallel_for(std::size_t count, TaskRef task) {
    if (count == 0 || has_default_workloads_) {
        detail::run_in_turn(count, task);
        return;
    }
    std::vector<Workload> workloads;
    workloads.reserve(count);
    for (std::size_t number = 0; number < count; ++number) {
        workloads.emplace_back(NumberedTask{&task, number});
    }
    run_workloads(workloads);
}

void IScheduler::run_workloads(std::vector<Workload>& workloads) {
    has_default_workloads_ = true;
    // Those from `parallel_for` must not go back there.
    if (!workloads.empty() && workloads.front().target<NumberedTask>() != nullptr) {
        detail::run_in_turn(workloads.size(), [&](std::size_t number) { workloads[number]({}); });
        return;
    }
    const std::size_t threads = std::min<std::size_t>(std::max(num_threads(), 1U), workloads.size());
    detail::FirstException error;
    std::atomic<std::size_t> next = threads;
    detail::run_in_parallel(*this, threads, [&](std::size_t thread) {
        error.guard([&] {
            for (std::size_t number = thread; number < workloads.size(); number = next++) {
                workloads[number]({static_cast<int>(thread), static_cast<int>(threads), &_cpu_info});
            }
        });
    });
    error.rethrow();
}

} // namespace weft
