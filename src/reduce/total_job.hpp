#pragma once

#include "../facade/job.hpp"
#include "../runtime/split_job.hpp"
#include "reduce_tables.hpp"

#include <cstring>
#include <mutex>

// Jobs that give one result for a whole image, however its window is split.
namespace weft::detail {

constexpr std::uint32_t saturated_count(std::uint64_t count) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX));
}

/// Calls consume(run) for runs that hold a box of a tensor, with all the channels of its elements.
inline void for_each_channel_run(TensorArray array, TensorBox box, FunctionRef<void(Run)> consume) {
    // The channels go first, where they lie.
    for (TensorExtents* const axes : {&array.extents, &array.strides, &box.start, &box.end}) {
        std::ranges::rotate(*axes, axes->end() - 1);
    }
    if (!box.empty()) {
        for_each_run(library_copy_engine(), array, box, [&](Run run, const TensorBox& /*part*/) { consume(run); });
    }
}

/// A box's share, perhaps empty, of the input's valid region as it is now. Boxes that cover the window cover that
/// region.
inline TensorBox in_valid_region(const JobRun& run, TensorBox box) {
    const Window valid = valid_window("input", run.info(0));
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Window::Dimension from = run.job.window()[axis];
        const Window::Dimension to = valid[axis];
        for (Index* const edge : {&box.start[axis], &box.end[axis]}) {
            *edge = *edge == from.start() ? to.start()
                                          : std::clamp(*edge == from.end() ? to.end() : *edge, to.start(), to.end());
        }
    }
    return box;
}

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
    const auto total_in = [=](const JobRun& run, const TensorBox& box) -> Total {
        return total_of(
            [&](const auto& consume) { for_each_channel_run(run.inputs[0], in_valid_region(run, box), consume); });
    };
    const auto finish = [=](const Total& total) {
        const std::scoped_lock lock(shared->lock);
        shared->loose_elements = 0;
        publish(total);
    };
    const auto body = [=](const JobRun& run) {
        const auto elements = static_cast<std::size_t>(run.box.count());
        if (elements == all) {
            finish(total_in(run, run.box));
        } else if (SplitJob* const job = SplitJob::current; job != nullptr && job->owner == shared.get()) {
            if (const std::optional<Total> total = gather_part(*job, total_in(run, run.box), elements, all, join)) {
                finish(*total);
            }
        } else {
            // Nothing tells whether loose parts overlap, or saw the same image. So they are only counted, and the last
            // reads all of it.
            const std::scoped_lock lock(shared->lock);
            shared->loose_elements += elements;
            if (shared->loose_elements >= all) {
                shared->loose_elements = 0;
                publish(total_in(run, box_of(window, run.box.end[part_axis])));
            }
        }
    };
    const auto claim = [shared] { SplitJob::current->owner = shared.get(); };
    return make_job({{"input", ACL_SRC, input}}, {.window = window, .splits_elements = true, .before_parts = claim},
                    body);
}

} // namespace weft::detail
