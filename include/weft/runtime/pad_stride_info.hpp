#pragma once

#include <utility>

namespace weft {

enum class DimensionRoundingType { FLOOR, CEIL };

/// A layer's strides along x and y, and the padding on each side.
class PadStrideInfo {
public:
    constexpr PadStrideInfo(unsigned stride_x = 1, unsigned stride_y = 1, unsigned pad_x = 0, unsigned pad_y = 0,
                            DimensionRoundingType rounding = DimensionRoundingType::FLOOR)
        : PadStrideInfo(stride_x, stride_y, pad_x, pad_x, pad_y, pad_y, rounding) {}
    constexpr PadStrideInfo(unsigned stride_x, unsigned stride_y, unsigned left, unsigned right, unsigned top,
                            unsigned bottom, DimensionRoundingType rounding)
        : stride_(stride_x, stride_y), left_(left), right_(right), top_(top), bottom_(bottom), rounding_(rounding) {}

    constexpr std::pair<unsigned, unsigned> stride() const { return stride_; }
    /// The left and the top.
    constexpr std::pair<unsigned, unsigned> pad() const { return {left_, top_}; }
    constexpr unsigned pad_left() const { return left_; }
    constexpr unsigned pad_right() const { return right_; }
    constexpr unsigned pad_top() const { return top_; }
    constexpr unsigned pad_bottom() const { return bottom_; }
    constexpr DimensionRoundingType round() const { return rounding_; }
    constexpr bool padding_is_symmetric() const { return left_ == right_ && top_ == bottom_; }
    constexpr bool has_padding() const { return (left_ | right_ | top_ | bottom_) != 0; }

private:
    std::pair<unsigned, unsigned> stride_;
    unsigned left_;
    unsigned right_;
    unsigned top_;
    unsigned bottom_;
    DimensionRoundingType rounding_;
};

} // namespace weft
