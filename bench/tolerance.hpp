#pragma once

#include <weft/core/data_type.hpp>

#include <span>
#include <string>

namespace bench {

/// How far an element may be from the expected one. By default every bit must match.
struct Tolerance {
    double absolute = 0;
    /// A share of the expected value, allowed on top.
    double relative = 0;
    /// For angles: a whole turn, which counts as no distance.
    double period = 0;
    weft::DataType type = weft::DataType::F32;
};

/// For floats near 1, where peers fuse multiplies and adds.
inline constexpr Tolerance fused_rounding{.absolute = 1e-5};
/// For bytes, where peers round another way.
inline constexpr Tolerance one_level{.absolute = 1, .type = weft::DataType::U8};

/// Describes the first element that is too far off; empty if there is none.
std::string first_difference(std::span<const std::uint8_t> actual, std::span<const std::uint8_t> expected,
                             const Tolerance& tolerance);

} // namespace bench
