#pragma once

#include <weft/engine/layer/plan.hpp>

#include <numeric>

// A transposed convolution multiplies no zeros. The outputs that lie a stride apart take the same taps, so each such
// *phase* is a plain convolution by a part of the filter.
namespace weft::detail {

/// Along one axis.
class Phases {
public:
    constexpr explicit Phases(const Slide& slide)
        : slide_(slide), tap_step_(slide.stride / std::gcd(slide.stride, slide.dilation)) {}

    /// Each phase's taps start at a different one, below this, or it has none and is numbered this.
    constexpr Index count() const { return std::min(slide_.size, tap_step_); }
    constexpr Index most_taps() const { return divide_rounding_up(slide_.size, tap_step_); }

    constexpr Index phase_of(Index x) const {
        Index first = 0;
        while (first < count() && (x + slide_.before - first * slide_.dilation) % slide_.stride != 0) {
            ++first;
        }
        return first;
    }

    /// Cuts filters down to a phase's taps on one of their axes, last first.
    constexpr void narrow(Filters& filters, std::size_t axis, Index phase) const {
        const Index taps = taps_of(phase);
        filters.first += taps > 0 && filters.first != nullptr ? last_tap(phase) * filters.strides[axis] : 0;
        filters.extents[axis] = taps;
        filters.strides[axis] *= taps > 1 ? -tap_step_ : 0;
    }

    /// The windows of the outputs from x on, a stride apart.
    constexpr Slide slide_from(Index x, Index phase) const {
        return {slide_.input, taps_of(phase), 1, slide_.dilation * tap_step_ / slide_.stride,
                (last_tap(phase) * slide_.dilation - x - slide_.before) / slide_.stride};
    }

    /// What of the input some outputs read.
    constexpr Interval read_by(Interval outputs) const {
        return Interval{divide_rounding_up(outputs.start + slide_.before - slide_.reach() + 1, slide_.stride),
                        divide_rounding_down(outputs.end - 1 + slide_.before, slide_.stride) + 1} &
               Interval{0, slide_.input};
    }

private:
    constexpr Index taps_of(Index phase) const {
        return phase < count() ? divide_rounding_up(slide_.size - phase, tap_step_) : 0;
    }
    constexpr Index last_tap(Index phase) const { return phase + (std::max<Index>(taps_of(phase), 1) - 1) * tap_step_; }

    Slide slide_;
    Index tap_step_;
};

/// Makes a convolution that of the phase which starts at `first` on an axis of its box, and returns the phase's number.
inline Index enter_phase(PlainConvolution& job, std::size_t axis, Index first) {
    const Slide slide = job.slides[axis - 1];
    const Phases phases(slide);
    const Index phase = phases.phase_of(first);
    phases.narrow(job.filters, axis, phase);
    job.slides[axis - 1] = phases.slide_from(first, phase);
    for (TensorArray* const array : {&job.output, &job.residual}) {
        array->first += first * array->strides[axis];
        array->strides[axis] *= slide.stride;
    }
    job.box = job.box.with(axis, 0, divide_rounding_up(job.box.end[axis] - first, slide.stride));
    return phase;
}

} // namespace weft::detail
