#include "frame.hpp"
#include "image.hpp"
#include "permutation.hpp"

namespace bench {
namespace {

/// On the caller's thread, and through a scheduler.
void time_both(Contest& contest, weft::ICPPKernel& kernel, weft::IScheduler& scheduler, double ratio) {
    contest.add("caller", run_of(kernel));
    contest.add("scheduled", [&] { scheduler.schedule(&kernel, weft::Window::DimY); });
    contest.run({{"caller", ratio}}, 40);
}

void compare(const std::string& name, Index side, weft::IScheduler& scheduler, double ratio, bool asleep = false) {
    Contest contest("threads", name + ", transpose f32 " + std::to_string(side) + "x" + std::to_string(side));
    if (!contest.is_wanted()) {
        return;
    }
    const PermutationCase permutation{{side, side}, {1, 0}};
    PermuteJob<float> job(permutation);
    contest.expect(job.to.bytes(), [&] { permutation.loop(job.to.data<float>(), job.from.data<float>()); });
    if (asleep) {
        contest.pause_before_calls();
    }
    time_both(contest, job.kernel, scheduler, ratio);
}

void compare_blur(weft::IScheduler& two) {
    Contest contest("threads", "two threads, gaussian5x5 1080p");
    if (!contest.is_wanted()) {
        return;
    }
    const Image<std::uint8_t> in(width, height);
    Image<std::uint8_t> out(width, height);
    weft::Gaussian5x5Kernel blur;
    blur.configure(&in.tensor, &out.tensor, weft::BorderMode::REPLICATE);
    contest.expect(out.buffer.bytes(), run_of(blur));
    time_both(contest, blur, two, 1 / 1.7);
}

} // namespace

void thread_contests() {
    weft::CPPScheduler two(2);
    compare_blur(two);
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
