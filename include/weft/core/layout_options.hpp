#pragma once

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

} // namespace weft
