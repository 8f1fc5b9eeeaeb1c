#pragma once

#include <weft/core/fault.hpp>

// The choices that colour conversions take, in both layers.
namespace weft {

/// In limited range Y runs from 16 to 235, and U and V to 240. Video is mostly limited; JPEG is BT.601 in full range.
enum class YuvMatrix { bt601_limited, bt601_full, bt709_limited, bt709_full };

/// Red counts 0.299 in BT.601, as in OpenCV and Pillow, and 0.2126 in BT.709, as in ACL.
enum class GreyWeights { bt601, bt709 };

/// Alpha is written as opaque, and ignored when read.
enum class ChannelOrder { rgb, bgr, rgba, bgra };

enum class YuvFormat { nv12, nv21, i420, yuyv, uyvy, yuv444 };

/// The colours of a sensor's first two pixels, and then of the two below them.
enum class BayerPattern { rggb, grbg, gbrg, bggr };

namespace detail {

constexpr Index channel_count(ChannelOrder order) { return order >= ChannelOrder::rgba ? 4 : 3; }
constexpr bool is_blue_first(ChannelOrder order) { return order == ChannelOrder::bgr || order == ChannelOrder::bgra; }

constexpr Fault check_choice(YuvMatrix matrix) {
    return check_choice(matrix, YuvMatrix::bt709_full,
                        "the matrix is {}; wanted bt601_limited, bt601_full, bt709_limited or bt709_full");
}

constexpr Fault check_choice(GreyWeights weights) {
    return check_choice(weights, GreyWeights::bt709, "the weights are {}; wanted bt601 or bt709");
}

constexpr Fault check_choice(ChannelOrder order) {
    return check_choice(order, ChannelOrder::bgra, "the channel order is {}; wanted rgb, bgr, rgba or bgra");
}

constexpr Fault check_choice(BayerPattern pattern) {
    return check_choice(pattern, BayerPattern::bggr, "the pattern is {}; wanted rggb, grbg, gbrg or bggr");
}

} // namespace detail
} // namespace weft
