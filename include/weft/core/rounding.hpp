#pragma once

namespace weft {

/// How a float becomes a whole number.
enum class Rounding {
    toward_zero,  ///< C's and ACL's casts.
    down,         ///< Floor.
    nearest_even, ///< ONNX and OpenCV: 2.5 gives 2.
    nearest_away, ///< ACL's quantisation: 2.5 gives 3.
};

} // namespace weft
