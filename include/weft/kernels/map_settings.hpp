#pragma once

#include <weft/runtime/types.hpp>

#include <span>

namespace weft::detail {

/// The numbers that a kernel hands to its expression. Each table says which it reads.
struct MapSettings {
    /// The output's, then the inputs'.
    std::array<UniformQuantizationInfo, 4> quantization{};
    /// Exact for every float and 32-bit integer.
    double a = 0;
    double b = 0;
    double c = 0;
    int shift = 0;
    std::array<std::uint8_t, 256> bytes{};
    std::span<const std::uint8_t> table;
};

} // namespace weft::detail
