#pragma once

#include <weft/core/interval.hpp>
#include <weft/core/network_options.hpp>

// Where the windows of a convolution or a pooling lie.
namespace weft::detail {

/// For a value of either sign.
constexpr Index divide_rounding_down(Index value, Index divisor) { return -divide_rounding_up(-value, divisor); }

/// The windows along one axis: tap k of output x lies at first(x) + k * dilation of the input.
struct Slide {
    Index input = 1;
    Index size = 1;
    Index stride = 1;
    Index dilation = 1;
    Index before = 0;
    Index after = 0;

    constexpr Index reach() const { return (size - 1) * dilation + 1; }
    constexpr Index first(Index x) const { return x * stride - before; }

    /// The taps of output x that lie in `places`.
    constexpr Interval taps_in(Interval places, Index x) const {
        const Interval offsets{places.start - first(x), places.end - first(x)};
        return Interval{0, size} & (dilation == 1 ? offsets
                                                  : Interval{divide_rounding_up(offsets.start, dilation),
                                                             divide_rounding_up(offsets.end, dilation)});
    }
    constexpr Interval taps_inside(Index x) const { return taps_in({0, input}, x); }
    /// What an average divides by.
    constexpr Index counted_taps(Index x, bool with_padding) const {
        return (with_padding ? taps_in({-before, input + after}, x) : taps_inside(x)).size();
    }

    /// The outputs whose taps all lie inside.
    constexpr Interval middle() const {
        return {divide_rounding_up(before, stride), divide_rounding_down(input + before - reach(), stride) + 1};
    }
    /// What of the input some outputs read.
    constexpr Interval read_by(Interval outputs) const {
        return Interval{first(outputs.start), first(outputs.end - 1) + reach()} & Interval{0, size == 0 ? 0 : input};
    }

    constexpr Index output_size(bool rounds_up) const {
        return (input + before + after - reach() + (rounds_up ? stride - 1 : 0)) / stride + 1;
    }
    /// Of the transposed convolution, in which input x adds to the outputs from first(x) on.
    constexpr Index transposed_size() const { return (input - 1) * stride + reach() - before - after; }
};

/// Along x and y.
using Slides = std::array<Slide, 2>;

/// For ConvolutionOptions or PoolingOptions.
template <class Options>
constexpr Slides slides_of(const Options& options, ImageSize window) {
    const BorderSize& padding = options.padding;
    return {{{1, window.width, options.stride.width, options.dilation.width, padding.left, padding.right},
             {1, window.height, options.stride.height, options.dilation.height, padding.top, padding.bottom}}};
}

/// Requires numbers whose products cannot overflow.
constexpr Fault check_steps(const Slides& slides) {
    const auto& [x, y] = slides;
    if (check_size({x.stride, y.stride})) {
        return {"the stride is {} by {}; wanted steps from 1 to 2^30", {x.stride, y.stride}};
    }
    if (check_size({x.dilation, y.dilation})) {
        return {"the dilation is {} by {}; wanted steps from 1 to 2^30", {x.dilation, y.dilation}};
    }
    return check_size({x.size, y.size}) ? Fault{"the window is {} by {}; wanted sides from 1 to 2^30", {x.size, y.size}}
                                        : Fault{};
}

/// Requires a window that fits the padded input.
constexpr Fault check_fit(const Slides& slides) {
    for (Index axis = 0; const Slide& slide : slides) {
        if (const Index padded = slide.input + slide.before + slide.after; slide.reach() > padded) {
            return {axis == 0 ? "the window is {} wide, with its dilation; wanted at most the padded input's {}"
                              : "the window is {} high, with its dilation; wanted at most the padded input's {}",
                    {slide.reach(), padded}};
        }
        ++axis;
    }
    return {};
}

} // namespace weft::detail
