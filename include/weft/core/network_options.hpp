#pragma once

#include <weft/core/border.hpp>
#include <weft/core/geometry.hpp>

#include <cmath>

// The choices that network layers take.
namespace weft {

/// The codes that stand for 0 in a product of bytes. They are subtracted.
struct ZeroPoints {
    std::int32_t input = 0;
    std::int32_t weights = 0;

    friend constexpr bool operator==(const ZeroPoints&, const ZeroPoints&) = default;
};

struct ConvolutionOptions {
    ImageSize stride{1, 1};
    /// Of real zeros. A transposed convolution cuts it off its result.
    BorderSize padding{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    ImageSize dilation{1, 1};
    /// Each group of output channels reads only its own group of input channels.
    Index groups = 1;
    /// Whether a last window that reaches past the padding has a result.
    bool rounds_up = false;
    /// More columns and rows at the far sides of a transposed convolution's result.
    ImageSize output_padding{0, 0};
    ZeroPoints zero_points{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.

    friend constexpr bool operator==(const ConvolutionOptions&, const ConvolutionOptions&) = default;
};

struct PoolingOptions {
    ImageSize size;
    ImageSize stride = size;
    BorderSize padding{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    ImageSize dilation{1, 1};
    /// Whether a last window that reaches past the padding has a result, if it starts before the image ends.
    bool rounds_up = false;
    /// Whether an average counts the padding, as zeros. What `rounds_up` adds is never counted.
    bool counts_padding = false;

    friend constexpr bool operator==(const PoolingOptions&, const PoolingOptions&) = default;
};

enum class PoolingType { MAX, AVG, L2 };

/// What a local response normalisation sums over: x, x and y, or the channels.
enum class NormType { IN_MAP_1D, IN_MAP_2D, CROSS_MAP };

/// The factor multiplier / 2^(31 + shift), as quantised layers apply it.
struct FixedPointScale {
    /// For a factor from 0 to below 2^31. Any other gives a shift that is refused.
    static FixedPointScale of(float factor) {
        if (std::isnan(factor) || factor < 0 || factor >= 0x1p31F) {
            return {0, INT32_MIN};
        }
        int exponent = 0;
        const float fraction = std::frexp(factor, &exponent);
        // So small a factor takes every s32 to 0.
        return exponent < -31 ? FixedPointScale{0, 31}
                              : FixedPointScale{static_cast<std::int32_t>(fraction * 0x1p31F), -exponent};
    }

    constexpr detail::Fault fault() const {
        return shift < -31 || shift > 31
                   ? detail::Fault{"the shift is {}; wanted -31 to 31, as of a factor from 0 to below 2^31", {shift}}
                   : detail::Fault{};
    }

    std::int32_t multiplier = 0;
    /// To the right, or if negative to the left.
    std::int32_t shift = 0;
};

} // namespace weft
