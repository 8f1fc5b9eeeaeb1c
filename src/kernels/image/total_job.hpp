#pragma once

#include "../../runtime/split_job.hpp"
#include "image_job.hpp"

#include <cstring>
#include <mutex>

// Jobs that give one result for a whole image, however its window is split.
namespace weft::detail {

/// Joins a part's total to those of its job so far. The whole total, if that makes `all` the elements.
template <class Total, class Join>
std::optional<Total> gather_part(SplitJob& job, Total total, std::size_t elements, std::size_t all, const Join& join) {
    static_assert(std::is_trivially_copyable_v<Total> && sizeof(Total) <= sizeof(job.total));
    const std::scoped_lock lock(job.lock);
    if (job.elements_done > 0) {
        Total earlier;
        std::memcpy(&earlier, job.total.data(), sizeof(Total));
        total = join(earlier, total);
    }
    std::memcpy(job.total.data(), &total, sizeof(Total));
    job.elements_done += elements;
    return job.elements_done == all ? std::optional(total) : std::nullopt;
}

/// What all runs of one kernel share.
struct SharedResults {
    ProcessLock lock;
    /// Since the results were last written, in parts that came from no scheduler.
    std::size_t loose_elements = 0;
};

inline Window window_with_elements(const ITensorInfo& input) {
    const Window window = valid_window("input", input);
    if (window.num_iterations_total() == 0) {
        refuse("input has the valid region ", window, "; wanted at least one element");
    }
    return window;
}

/// total_of(for_each) totals a part, where for_each(body) calls body(run). publish(total) writes the results.
template <class Total, class TotalOf, class Join, class Publish>
Prepared make_total_job(const ITensorInfo& input, TotalOf total_of, Join join, Publish publish) {
    // A total of nothing still takes one step, to write it.
    const Window valid = valid_window("input", input);
    const Window window = valid.num_iterations_total() == 0 ? Window() : valid;
    const std::size_t all = window.num_iterations_total() * input.num_channels();
    const auto shared = std::make_shared<SharedResults>();
    const auto total_in = [=](const ImageRun& run) -> Total {
        return total_of([&](const auto& consume) { run.for_each_run(0, consume); });
    };
    const auto finish = [=](const Total& total) {
        const std::scoped_lock lock(shared->lock);
        shared->loose_elements = 0;
        publish(total);
    };
    const auto body = [=](const ImageRun& run) {
        const std::size_t elements = run.box().num_iterations_total();
        if (elements == all) {
            finish(total_in(run));
        } else if (SplitJob* const job = SplitJob::current; job != nullptr && job->owner == shared.get()) {
            if (const std::optional<Total> total = gather_part(*job, total_in(run), elements, all, join)) {
                finish(*total);
            }
        } else {
            // Nothing tells whether loose parts overlap, or saw the same image. So they are only counted, and the last
            // reads all of it.
            const std::scoped_lock lock(shared->lock);
            shared->loose_elements += elements;
            if (shared->loose_elements >= all) {
                shared->loose_elements = 0;
                publish(total_in(run.in_window(window)));
            }
        }
    };
    const auto claim = [shared] { SplitJob::current->owner = shared.get(); };
    return make_image_job({{"input", ACL_SRC, input}}, {.window = window, .before_parts = claim}, body);
}

} // namespace weft::detail
