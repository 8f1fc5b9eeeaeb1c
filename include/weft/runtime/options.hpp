#pragma once

#include <cstdint>
#include <span>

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
    template <class Limit, class False, class True, class Upper = double>
    constexpr ThresholdKernelInfo(Limit limit, False if_false, True if_true, ThresholdType kind = ThresholdType::BINARY,
                                  Upper upper_limit = 0)
        : threshold(static_cast<double>(limit)), false_value(static_cast<double>(if_false)),
          true_value(static_cast<double>(if_true)), type(kind), upper(static_cast<double>(upper_limit)) {}

    double threshold = 0;
    double false_value = 0;
    double true_value = 0;
    ThresholdType type = ThresholdType::BINARY;
    double upper = 0;
};

/// A scale and an offset for each index of an axis. A negative axis counts from the rank.
struct AxisQuantization {
    int axis = 0;
    std::span<const float> scales;
    /// None stands for all 0.
    std::span<const std::int32_t> offsets{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

} // namespace weft
