#pragma once

#include <weft/engine/filtered.hpp>
#include <weft/engine/stencil/masks.hpp>
#include <weft/ops/elementwise/extremes.hpp>

namespace weft::detail::inline WEFT_ISA {

template <bool Least, class First, class... Others>
[[gnu::always_inline]] inline First extreme_of(const First& first, const Others&... others) {
    First found = first;
    ((found = Least ? weft::min(found, others) : weft::max(found, others)), ...);
    return found;
}

template <bool Least, std::size_t Size = 3>
struct SquareExtreme : SlidingFilter<Size> {
    static auto across(const auto&... taps) { return extreme_of<Least>(taps...); }
    static auto down(const auto&... rows) { return extreme_of<Least>(rows...); }
};

template <bool Least>
struct LineExtreme {
    using Input = std::uint8_t;
    using Output = std::uint8_t;

    static auto join(const auto& a, const auto& b) { return extreme_of<Least>(a, b); }
};

struct RectangleMask {
    using Output = std::uint8_t;
    Rectangle rectangle;

    Passes passes(const Border& border) const {
        return rectangle.passes({{&stencil_loop<SquareExtreme<false>>, &stencil_loop<SquareExtreme<true>>},
                                 {&stencil_loop<SquareExtreme<false, 5>>, &stencil_loop<SquareExtreme<true, 5>>},
                                 {&stencil_loop<LineExtreme<false>>, &stencil_loop<LineExtreme<true>>}},
                                border);
    }
};

} // namespace weft::detail::inline WEFT_ISA

// The mask is a rectangle with sides of 1 to 255, centred on (width / 2, height / 2). The second step of
// an opening or closing turns it half round, so that an even one moves nothing. A border's constant takes part.
namespace weft::inline WEFT_ISA {

/// For a mask known at run time.
template <DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto morphology(const A& image, Morphology operation, Index width, Index height, const Border& border = {}) {
    const detail::Rectangle rectangle(operation, width, height);
    return detail::filter<Layout>(detail::RectangleMask{rectangle}, image, border, rectangle.fault());
}

/// The maximum under the mask.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto dilate(const A& image, const Border& border = {}) {
    return weft::morphology<Layout>(image, Morphology::dilate, Width, Height, border);
}

/// The minimum.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto erode(const A& image, const Border& border = {}) {
    return weft::morphology<Layout>(image, Morphology::erode, Width, Height, border);
}

/// Removes bright specks smaller than the mask.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto opening(const A& image, const Border& border = {}) {
    return weft::morphology<Layout>(image, Morphology::open, Width, Height, border);
}

/// Fills dark ones.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto closing(const A& image, const Border& border = {}) {
    return weft::morphology<Layout>(image, Morphology::close, Width, Height, border);
}

} // namespace weft::inline WEFT_ISA
