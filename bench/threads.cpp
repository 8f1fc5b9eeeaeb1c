#include "permutation.hpp"

namespace bench {
namespace {

/// A transpose on the caller's thread, and through a scheduler.
void compare(const std::string& name, Index side, weft::IScheduler& scheduler, double ratio, bool asleep = false) {
    Contest contest("threads", name + ", transpose f32 " + std::to_string(side) + "x" + std::to_string(side));
    if (!contest.is_wanted()) {
        return;
    }
    const PermutationCase permutation{{side, side}, {1, 0}};
    PermuteJob<float> job(permutation);
    contest.expect(job.to.bytes(), [&] { permutation.loop(job.to.data<float>(), job.from.data<float>()); });
    contest.add("caller", run_of(job.kernel));
    contest.add("scheduled", [&] { scheduler.schedule(&job.kernel, weft::Window::DimY); });
    if (asleep) {
        contest.pause_before_calls();
    }
    contest.run({{"caller", ratio}}, 40);
}

} // namespace

void thread_contests() {
    weft::CPPScheduler two(2);
    compare("two threads", 1000, two, 1 / 1.5);
    for (const Index side : {16, 64, 450, 640, 2000}) {
        compare("default scheduler", side, weft::Scheduler::get(), 1.05);
    }
    // Just over the size at which a job is first shared, waking a thread counts the most.
    for (const Index side : {640, 720, 900}) {
        compare("default scheduler asleep", side, weft::Scheduler::get(), 1.05, true);
    }
}

} // namespace bench
