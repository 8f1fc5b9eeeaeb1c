#pragma once

#include <weft/engine/warp/typed.hpp>

// Each output pixel is fetched from a point of the image, whose pixels lie at whole coordinates. The image is any
// expression of u8, u16 or float, laid out as a filter's is, with 1 to 4 channels. Nearest takes halves up.
namespace weft::inline WEFT_ISA {

/// Name the matrix's direction: input_to_output(matrix), or output_to_input(matrix).
template <DataLayout Layout = DataLayout::UNKNOWN, OfRank<2> A>
auto warp_affine(const A& image, const DirectedMatrix<2>& matrix, ImageSize size, Interpolation interpolation,
                 const WarpBorder& border = {}) {
    return detail::warped<Layout, detail::MatrixSource<2>>(
        {matrix.to_input.values(), matrix.to_input.fault(), size, border, interpolation, Layout}, image);
}

/// A pixel whose divisor is 0 lies outside the image. A negative one is not special.
template <DataLayout Layout = DataLayout::UNKNOWN, OfRank<2> A>
auto warp_perspective(const A& image, const DirectedMatrix<3>& matrix, ImageSize size, Interpolation interpolation,
                      const WarpBorder& border = {}) {
    return detail::warped<Layout, detail::MatrixSource<3>>(
        {matrix.to_input.values(), matrix.to_input.fault(), size, border, interpolation, Layout}, image);
}

/// The maps hold each output pixel's point, as floats: {width, height}, and then any of the image's batch axes, where
/// an extent of 1 broadcasts. NaN lies far before the image.
template <DataLayout Layout = DataLayout::UNKNOWN, OfRank<2> A, OfRank<2> MapX, OfRank<2> MapY>
auto remap(const A& image, const MapX& map_x, const MapY& map_y, Interpolation interpolation,
           const WarpBorder& border = {}) {
    return detail::warped<Layout, detail::MapSource>({{}, {}, {}, border, interpolation, Layout}, image, map_x, map_y);
}

} // namespace weft::inline WEFT_ISA
