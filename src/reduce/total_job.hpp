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

/// Requires numbers.
const StatisticsEntry& statistics_for(const char* name, const ITensorInfo* input);

/// The input, and another that has its shape or broadcasts to it.
std::vector<Parameter> with_second_input(const ITensorInfo& input, const char* name, const ITensorInfo& second);
/// The input, and any mask.
std::vector<Parameter> with_mask(const ITensorInfo& input, const ITensorInfo* mask);

/// Calls consume(runs) for those that hold a box of one or two tensors, with all the channels of their elements.
void for_each_channel_run(std::span<const TensorArray> inputs, TensorBox box, FunctionRef<void(const Runs&)> consume);

Histogram count_bytes(RunSource for_each);

/// A box's share, perhaps empty, of the input's valid region as it is now. Boxes that cover the window cover that
/// region.
TensorBox in_valid_region(const JobRun& run, TensorBox box);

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

Window window_with_elements(const ITensorInfo& input);
/// Requires that a run has found some.
void check_has_elements(std::uint64_t count);

/// A job that cannot be split, of which one run at a time calls body(a RunSource of the valid region).
Prepared make_serial_job(std::vector<Parameter> inputs, std::function<void(RunSource)> body);

/// A total of nothing still takes one step, to write it.
Window window_of_total(const ITensorInfo& input);

/// total_of(a RunSource) totals a part, in any order. publish(total) writes the results.
template <class Total>
Prepared make_total_job(std::vector<Parameter> inputs, Total (*total_of)(RunSource),
                        const std::type_identity_t<std::function<Total(const Total&, const Total&)>>& join,
                        const std::type_identity_t<std::function<void(const Total&)>>& publish) {
    const Window window = window_of_total(inputs[0].info);
    const std::size_t all = window.num_iterations_total() * inputs[0].info.num_channels();
    const auto shared = std::make_shared<SharedResults>();
    const auto total_in = [=](const JobRun& run, const TensorBox& box) -> Total {
        return total_of([&](FunctionRef<void(const Runs&)> consume) {
            for_each_channel_run(run.inputs, in_valid_region(run, box), consume);
        });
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
    return make_job(std::move(inputs), {.window = window, .splits_elements = true, .before_parts = claim}, body);
}

} // namespace weft::detail
