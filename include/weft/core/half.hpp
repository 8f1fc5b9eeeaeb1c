#pragma once

#include <weft/core/element.hpp>

#include <bit>

// Single values to and from the 16-bit floats. Narrowing rounds to nearest, ties to even.
namespace weft {
namespace detail {

/// What tells a float's bits from a Float16's.
struct HalfLayout {
    static constexpr int dropped_bits = 13;
    static constexpr std::int32_t extra_bias = (127 - 15) << 23;
    static constexpr std::int32_t infinity = 0x7C00;
    static constexpr std::int32_t quiet_nan = 0x7E00;
    static constexpr float least_normal = 0x1p-14F;
    /// Its last bit is worth the least Float16, so adding it rounds a value to a subnormal one.
    static constexpr float subnormal_anchor = 0.5F;
};

} // namespace detail

constexpr float to_float(Float16 value) {
    using Layout = detail::HalfLayout;
    const std::int32_t bits = value.bits & 0x7FFF;
    const std::int32_t bias = bits >= Layout::infinity ? 2 * Layout::extra_bias : Layout::extra_bias;
    const float magnitude = bits < 0x400 ? static_cast<float>(bits) * 0x1p-24F
                                         : std::bit_cast<float>((bits << Layout::dropped_bits) + bias);
    return bits == value.bits ? magnitude : -magnitude;
}

constexpr float to_float(BFloat16 value) { return std::bit_cast<float>(std::uint32_t{value.bits} << 16U); }

namespace detail {

/// As a number that C++ computes with, and prints.
template <class T>
constexpr auto number_of(T value) {
    if constexpr (Half<T>) {
        return to_float(value);
    } else {
        return +value;
    }
}

} // namespace detail

constexpr Float16 to_float16(float value) {
    using Layout = detail::HalfLayout;
    const std::int32_t bits = std::bit_cast<std::int32_t>(value) & INT32_MAX;
    const auto magnitude = std::bit_cast<float>(bits);
    std::int32_t half = Layout::quiet_nan;
    if (magnitude < Layout::least_normal) {
        half = std::bit_cast<std::int32_t>(magnitude + Layout::subnormal_anchor) & 0xFFFF;
    } else if (magnitude < 65536) {
        half = (bits - Layout::extra_bias + 0xFFF + ((bits >> Layout::dropped_bits) & 1)) >> Layout::dropped_bits;
    } else if (magnitude >= 65536) {
        half = Layout::infinity;
    }
    return {static_cast<std::uint16_t>(half | ((std::bit_cast<std::int32_t>(value) >> 16) & 0x8000))};
}

constexpr BFloat16 to_bfloat16(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    const bool is_nan = (bits & 0x7FFFFFFFU) > 0x7F800000U;
    return {static_cast<std::uint16_t>((is_nan ? bits | 0x400000U : bits + 0x7FFFU + ((bits >> 16U) & 1U)) >> 16U)};
}

} // namespace weft
