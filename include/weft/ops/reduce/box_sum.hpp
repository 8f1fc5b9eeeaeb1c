#pragma once

#include <weft/core/reduced.hpp>
#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/layout/pad.hpp>
#include <weft/ops/layout/slice.hpp>
#include <weft/ops/share.hpp>

namespace weft::detail {

/// The most bytes whose sum always fits u32. An integral image is modular, so its differences are exact up to here.
inline constexpr Index largest_exact_box = UINT32_MAX / 255;

/// For each box of `size`, the sum just before it, or with Right or Bottom at its last column or row. Where a box
/// starts in the first column or row, nothing lies before it.
template <Index Right, Index Bottom>
struct BoxCorners {
    Shape<2> size;

    template <std::size_t Rank>
    Padding<Rank> operator()(Shape<Rank> extents) const {
        const bool fits = std::min(size[0], size[1]) >= 1 && size[0] <= extents[0] && size[1] <= extents[1] &&
                          size[0] * size[1] <= largest_exact_box;
        const Shape<2> box = fits ? size : Shape<2>{1, 1};
        extents[0] += Right - box[0];
        extents[1] += Bottom - box[1];
        Padding<Rank> corners(extents, {{{1 - Right, 0}, {1 - Bottom, 0}}}, PaddingMode::CONSTANT,
                              {Right * (box[0] - 1), Bottom * (box[1] - 1)});
        if (!fits) {
            corners.fault = {"the box is {} by {}; wanted one inside the image, of 1 to {} pixels",
                             {size[0], size[1], largest_exact_box}};
        }
        return corners;
    }
};

} // namespace weft::detail

// Exact sums of boxes of an image, from a plane of its `integral`.
namespace weft::inline WEFT_ISA {

/// Of the box of `size` pixels that starts at `corner`, which lies inside the image.
template <detail::OneOf<std::uint32_t, const std::uint32_t> T>
Reduced<std::uint64_t> box_sum(const View<T, 2>& sums, const Extents<2>& corner, const Extents<2>& size) {
    const auto inside = detail::argument_of<2>(weft::crop(sums, corner, size));
    Reduced<std::uint64_t> result{0, detail::check_input(inside)};
    result.status = result.status ? Status() : detail::from_call("box_sum", detail::about(inside, 0, result.status));
    if (!result.status || size[0] == 0 || size[1] == 0) {
        return result;
    }
    const auto before = [&](Index x, Index y) { return x == 0 || y == 0 ? 0U : sums(x - 1, y - 1); };
    const Index width = std::min(size[0], detail::largest_exact_box);
    detail::for_each_part(detail::Box<2>{{}, size}, {width, detail::largest_exact_box / width}, [&](const auto& part) {
        const auto [left, right] = std::pair(corner[0] + part.start[0], corner[0] + part.end[0]);
        const auto [top, bottom] = std::pair(corner[1] + part.start[1], corner[1] + part.end[1]);
        result.value += before(right, bottom) - before(left, bottom) - before(right, top) + before(left, top);
    });
    return result;
}

/// Of every box of `size` inside the image, as u32: at (x, y), the box that starts there. A box of over 16,843,009
/// pixels fails `assign`.
template <ElementsAre<std::uint32_t> A>
    requires(detail::facts<A>.rank == 2)
auto box_sum(const A& sums, const Extents<2>& size) {
    const auto shared = weft::share(sums);
    constexpr detail::Scalar<std::uint32_t> zero{};
    return weft::subtract<Overflow::wrap>(
        weft::add<Overflow::wrap>(detail::moved<2>(detail::BoxCorners<1, 1>{size}, shared, zero),
                                  detail::moved<2>(detail::BoxCorners<0, 0>{size}, shared, zero)),
        weft::add<Overflow::wrap>(detail::moved<2>(detail::BoxCorners<0, 1>{size}, shared, zero),
                                  detail::moved<2>(detail::BoxCorners<1, 0>{size}, shared, zero)));
}

} // namespace weft::inline WEFT_ISA
