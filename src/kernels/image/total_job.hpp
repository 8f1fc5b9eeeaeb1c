#pragma once

#include "image_job.hpp"

#include <mutex>

// Jobs that give one result for a whole image, however its window is split.
namespace weft::detail {

/// Joins the totals of a window's parts, until they cover it.
template <class Total>
class Gathering {
public:
    /// The whole total, if `part` completes it. A run of the whole window discards any parts before it.
    template <class Join>
    std::optional<Total> add(const Total& part, std::size_t elements, std::size_t all, const Join& join) {
        const std::scoped_lock lock(mutex_);
        covered_ = elements == all ? 0 : covered_;
        total_ = covered_ == 0 ? part : join(total_, part);
        covered_ += elements;
        if (covered_ < all) {
            return std::nullopt;
        }
        covered_ = 0;
        return total_;
    }

    void forget() {
        const std::scoped_lock lock(mutex_);
        covered_ = 0;
    }

private:
    std::mutex mutex_;
    Total total_{};
    std::size_t covered_ = 0;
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
    const auto gathering = std::make_shared<Gathering<Total>>();
    const auto body = [=](const ImageRun& run) {
        const Total part = total_of([&](const auto& consume) { run.for_each_run(0, consume); });
        if (const std::optional<Total> total = gathering->add(part, run.box().num_iterations_total(), all, join)) {
            publish(*total);
        }
    };
    return make_image_job({{"input", ACL_SRC, input}},
                          {.window = window, .forget_parts = [gathering] { gathering->forget(); }}, body);
}

} // namespace weft::detail
