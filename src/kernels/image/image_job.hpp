#pragma once

#include "../../tables/image_tables.hpp"
#include "../job.hpp"

#include <weft/engine/reduce/runs.hpp>

#include <functional>

// Runs the stencil and reduce engines in the facade. They see a tensor's six axes, and then one for its channels.
namespace weft::detail {

using Box = BasicWindow<facade_rank>;
using ImageSource = Source<facade_rank>;
using ImageTarget = Target<facade_rank>;
inline constexpr std::size_t channel_axis = MAX_DIMS;

/// A run's checked tensors, in the order of the parameters, and its non-empty part of the window.
class ImageRun {
public:
    /// `whole` is the job's window, if that stands for the valid region of its only tensor.
    ImageRun(const std::vector<Parameter>& parameters, const ITensor* const* tensors, const Window& window,
             const CopyEngine& engine, const Window* whole = nullptr);

    const ITensor& tensor(std::size_t k) const { return *tensors_[k]; }
    /// The window, with all channels.
    const Box& box() const { return box_; }
    /// The same run on some of its rows, which lie along axis `y`.
    ImageRun in_rows(std::size_t y, const Window::Dimension& rows) const;
    /// For a job with no output: this run's share, perhaps empty, of the input's valid region as it is now. Parts that
    /// cover the window cover that region.
    ImageRun in_valid_region() const;
    /// The same run on another window.
    ImageRun in_window(const Window& window) const {
        ImageRun other = *this;
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            other.box_.set(axis, window[axis]);
        }
        return other;
    }
    ImageSource source(std::size_t k) const;
    /// The box of a tensor.
    ImageTarget target(std::size_t k) const;

    /// Calls consume(run) for runs that hold a tensor's elements in in_valid_region(), once each.
    template <class Consume>
    void for_each_run(std::size_t k, const Consume& consume) const {
        visit_runs(k, &consume, [](const void* self, Run run) { (*static_cast<const Consume*>(self))(run); });
    }

private:
    void visit_runs(std::size_t k, const void* visitor, void (*visit)(const void*, Run)) const;

    const ITensor* const* tensors_;
    const CopyEngine& engine_;
    const Window* whole_;
    Box box_;
};

/// `parameters` are up to two outputs, then an input. No output may overlap another parameter, unless `in_place` lets
/// it be the input.
Prepared make_image_job(std::vector<Parameter> parameters, const JobTraits& traits,
                        std::function<void(const ImageRun&)> body, bool in_place = false);

/// The valid region as a window. Throws Error if it leaves the tensor.
Window valid_window(const char* name, const ITensorInfo& info);

/// Requires a tensor of one of these types, with any channels.
const ITensorInfo& check_input_type(const ITensorInfo* input, const std::vector<DataType>& types);

/// An output of the input's shape and channels, and of `type`.
Parameter output_like(const char* name, int slot, const ITensorInfo* output, const ITensorInfo& input, DataType type);

constexpr std::uint32_t saturated_count(std::uint64_t count) {
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(count, UINT32_MAX));
}

void check_not_null(const char* name, const void* pointer);
void check_mode(BorderMode mode);

} // namespace weft::detail
