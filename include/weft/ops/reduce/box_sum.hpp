#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/layout/pad.hpp>
#include <weft/ops/layout/slice.hpp>
#include <weft/ops/reduce/statistics.hpp>

namespace weft::detail {

/// The most bytes whose sum always fits u32. An integral image is modular, so its differences are exact up to here.
inline constexpr Index largest_exact_box = UINT32_MAX / 255;

} // namespace weft::detail

// Exact sums of boxes of an image, from a plane of its `integral`.
namespace weft::inline WEFT_ISA {

/// Of the box of `size` pixels that starts at `corner`, which lies inside the image.
template <detail::OneOf<std::uint32_t, const std::uint32_t> T>
Reduced<std::uint64_t> box_sum(const View<T, 2>& sums, const Extents<2>& corner, const Extents<2>& size) {
    Reduced<std::uint64_t> result{0, detail::check_operand("box_sum", weft::crop(sums, corner, size))};
    if (!result.status || size[0] == 0 || size[1] == 0) {
        return result;
    }
    const auto before = [&](Index x, Index y) { return x == 0 || y == 0 ? 0U : sums(x - 1, y - 1); };
    const Index width = std::min(size[0], detail::largest_exact_box);
    detail::for_each_part(BasicWindow<2>(size), {width, detail::largest_exact_box / width}, [&](const auto& part) {
        const auto [left, right] = std::pair(corner[0] + part.x().start(), corner[0] + part.x().end());
        const auto [top, bottom] = std::pair(corner[1] + part.y().start(), corner[1] + part.y().end());
        result.value += before(right, bottom) - before(left, bottom) - before(right, top) + before(left, top);
    });
    return result;
}

/// Of every box of `size` inside the image, as u32: at (x, y), the box that starts there. A box of over 16,843,009
/// pixels fails `assign`.
template <detail::OneOf<std::uint32_t, const std::uint32_t> T>
auto box_sum(const View<T, 2>& sums, const Extents<2>& size) {
    const bool fits = std::min(size[0], size[1]) >= 1 && size[0] <= sums.extent(0) && size[1] <= sums.extent(1) &&
                      size[0] * size[1] <= detail::largest_exact_box;
    // Where a box starts in the first column or row, nothing lies before it.
    const auto corners = [&](Index right, Index bottom) {
        const detail::Fault misfit{"the box is {} by {}; wanted one inside the image, of 1 to {} pixels",
                                   {size[0], size[1], detail::largest_exact_box}};
        const auto part = fits ? weft::crop(sums, {right * (size[0] - 1), bottom * (size[1] - 1)},
                                            {sums.extent(0) - size[0] + right, sums.extent(1) - size[1] + bottom})
                               : View<T, 2>(sums.fault() ? sums.fault() : misfit);
        return weft::pad(part, {{1 - right, 0}, {1 - bottom, 0}});
    };
    return weft::subtract<Overflow::wrap>(weft::add<Overflow::wrap>(corners(1, 1), corners(0, 0)),
                                          weft::add<Overflow::wrap>(corners(0, 1), corners(1, 0)));
}

} // namespace weft::inline WEFT_ISA
