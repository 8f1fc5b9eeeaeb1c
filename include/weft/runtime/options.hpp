#pragma once

#include <cstdint>

// The choices that element-wise kernels take, as ACL spells them.
namespace weft {

/// What happens to an integer result that does not fit. Floats ignore it.
enum class ConvertPolicy { WRAP, SATURATE };

/// How a real result becomes an integer.
enum class RoundingPolicy {
    TO_ZERO,
    TO_NEAREST_UP, ///< Halves go away from zero.
    TO_NEAREST_EVEN,
};

enum class ComparisonOperation { Equal, NotEqual, Greater, GreaterEqual, Less, LessEqual };

/// |x| + |y|, or the Euclidean length.
enum class MagnitudeType { L1NORM, L2NORM };

enum class PhaseType {
    SIGNED,   ///< A whole turn as 0 to 255.
    UNSIGNED, ///< Half a turn as 0 to 180 degrees.
};

enum class ThresholdType {
    BINARY, ///< True above the threshold.
    RANGE,  ///< True from the threshold to `upper`, both included.
};

/// A pixel becomes `true_value` where `type` holds, and `false_value` elsewhere.
struct ThresholdKernelInfo {
    constexpr ThresholdKernelInfo() = default;
    constexpr ThresholdKernelInfo(std::uint8_t limit, std::uint8_t if_false, std::uint8_t if_true, ThresholdType kind,
                                  std::uint8_t upper_limit)
        : threshold(limit), false_value(if_false), true_value(if_true), type(kind), upper(upper_limit) {}

    std::uint8_t threshold = 0;
    std::uint8_t false_value = 0;
    std::uint8_t true_value = 0;
    ThresholdType type = ThresholdType::BINARY;
    std::uint8_t upper = 0;
};

} // namespace weft
