#pragma once

#include <weft/core/fault.hpp>

// The choices that data-movement operations take, in both layers.
namespace weft {

/// Which axis holds the channels: NCHW is (W,H,C,N) and NHWC is (C,W,H,N).
enum class DataLayout { UNKNOWN, NCHW, NHWC };

/// How a block's position (i, j) and a channel c share one axis. i runs along x, and faster than j.
enum class BlockOrder {
    channel_first, ///< c runs fastest: ACL's and TensorFlow's order, and ONNX's DCR.
    block_first,   ///< (i, j) runs fastest: PyTorch's pixel_shuffle, and ONNX's CRD.
};

/// What 0 1 2 3 becomes with two more elements before it.
enum class PaddingMode {
    CONSTANT,  ///< v v 0 1 2 3
    REFLECT,   ///< 2 1 0 1 2 3
    SYMMETRIC, ///< 1 0 0 1 2 3
    REPLICATE, ///< 0 0 0 1 2 3
};

/// The flips and quarter turns of an image whose y grows downwards.
enum class Turn { flip_horizontal, flip_vertical, clockwise, half, counterclockwise };

/// The bytes of two pixels in packed 4:2:2 video.
enum class PackedYuv { yuyv, uyvy };

namespace detail {

/// The most channels that pixels are taken to have where no layout is named.
inline constexpr Index most_assumed_channels = 4;

/// In the typed layer an image is {width, height} at rank 2, and interleaved above unless it is named NCHW.
constexpr std::size_t x_axis_of(DataLayout layout, std::size_t rank) {
    return rank > 2 && layout != DataLayout::NCHW ? 1 : 0;
}

/// Planes that were taken for pixels would be filtered across their channels.
constexpr Fault check_assumed_layout(DataLayout layout, std::size_t rank, Index first_extent) {
    return layout == DataLayout::UNKNOWN && rank > 2 && first_extent > most_assumed_channels
               ? Fault{"axis 0 has {} elements and no layout is named; wanted at most 4 channels, or the template "
                       "argument DataLayout::NCHW for planes or DataLayout::NHWC for pixels",
                       {first_extent}}
               : Fault{};
}

} // namespace detail

} // namespace weft
