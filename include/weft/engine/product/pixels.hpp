#pragma once

#include <weft/engine/layer/plan.hpp>

namespace weft::detail {

/// The pixels of a convolution's box as the rows of a matrix, numbered along x first.
class PixelRows {
public:
    explicit PixelRows(const PlainConvolution& job) : box_(job.box) {
        const auto& [across, down] = job.slides;
        const auto is_inside = [&](const Slide& slide, std::size_t axis) {
            return slide.size == 1 && slide.first(box_.start[axis]) >= 0 &&
                   slide.first(box_.end[axis] - 1) < slide.input;
        };
        is_pointwise = is_inside(across, 1) && is_inside(down, 2) && job.filters.extents[0] > 0;
        if (is_pointwise) {
            sampled_ = job.input.strides;
            sampled_[1] *= across.stride;
            sampled_[2] *= down.stride;
            origin_ = job.input.first + (across.first(0) * job.input.strides[1] + down.first(0) * job.input.strides[2]);
        }
        bool is_even = true;
        for (std::size_t axis = 1; axis < engine_rank; ++axis) {
            const Shape<3> strides{job.output.strides[axis], job.residual.strides[axis], sampled_[axis]};
            if (box_.extent(axis) > 1) {
                pitches_ = count == 1 ? strides : pitches_;
                is_even = is_even && strides == Shape<3>{pitches_[0] * count, pitches_[1] * count, pitches_[2] * count};
                count *= box_.extent(axis);
                run_ = is_even ? count : run_;
            }
        }
    }

    /// Of row `number`, at a channel.
    TensorExtents coordinates(Index number, Index channel) const {
        TensorExtents at = box_.start;
        at[0] = channel;
        for (std::size_t axis = 1; number > 0; ++axis) {
            at[axis] += number % box_.extent(axis);
            number /= box_.extent(axis);
        }
        return at;
    }

    /// How many rows, from this one on, lie the pitches apart.
    Index evenly_spaced(Index number) const { return run_ - number % run_; }
    Index output_pitch() const { return pitches_[0]; }
    Index residual_pitch() const { return pitches_[1]; }
    /// If `is_pointwise`: the input's pixels for the outputs from these coordinates on.
    PitchedRows inputs(const TensorExtents& at) const { return {origin_ + offset_at(at, sampled_), pitches_[2]}; }

    Index count = 1;
    /// Whether each reads just one pixel, which lies inside the image.
    bool is_pointwise = false;

private:
    const TensorBox& box_;
    std::byte* origin_ = nullptr;
    TensorExtents sampled_{};
    Shape<3> pitches_{};
    Index run_ = 1;
};

} // namespace weft::detail
