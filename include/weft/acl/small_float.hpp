#pragma once

#include <weft/core/half.hpp>

#include <limits>

namespace weft::detail {

/// A 16-bit float that computes like a number: each operation is done in `float` and rounded back.
template <Half Bits>
class SmallFloat {
public:
    constexpr SmallFloat() = default;
    constexpr explicit SmallFloat(float value) : bits_(narrowed(value)) {}
    constexpr explicit SmallFloat(Bits bits) : bits_(bits) {}

    static constexpr SmallFloat max() { return SmallFloat(Bits{std::same_as<Bits, Float16> ? 0x7BFF : 0x7F7F}); }
    static constexpr SmallFloat lowest() { return -max(); }

    constexpr operator float() const { return to_float(bits_); }

    constexpr SmallFloat& operator=(float value) {
        bits_ = narrowed(value);
        return *this;
    }
    constexpr SmallFloat& operator+=(float other) { return *this = to_float(bits_) + other; }
    constexpr SmallFloat& operator-=(float other) { return *this = to_float(bits_) - other; }
    constexpr SmallFloat& operator*=(float other) { return *this = to_float(bits_) * other; }
    constexpr SmallFloat& operator/=(float other) { return *this = to_float(bits_) / other; }

    constexpr SmallFloat operator-() const { return SmallFloat(-to_float(bits_)); }
    friend constexpr SmallFloat operator+(SmallFloat a, SmallFloat b) { return a += b; }
    friend constexpr SmallFloat operator-(SmallFloat a, SmallFloat b) { return a -= b; }
    friend constexpr SmallFloat operator*(SmallFloat a, SmallFloat b) { return a *= b; }
    friend constexpr SmallFloat operator/(SmallFloat a, SmallFloat b) { return a /= b; }

private:
    static constexpr Bits narrowed(float value) {
        if constexpr (std::same_as<Bits, Float16>) {
            return to_float16(value);
        } else {
            return to_bfloat16(value);
        }
    }

    Bits bits_{};
};

} // namespace weft::detail

// NOLINTBEGIN(readability-identifier-naming,bugprone-std-namespace-modification): as the standard invites.
template <weft::Half Bits>
class std::numeric_limits<weft::detail::SmallFloat<Bits>> : public std::numeric_limits<float> {
    using Number = weft::detail::SmallFloat<Bits>;
    static constexpr bool is_ieee = std::same_as<Bits, weft::Float16>;

    static constexpr Number from_bits(unsigned bits) { return Number(Bits{static_cast<std::uint16_t>(bits)}); }

public:
    static constexpr bool is_iec559 = is_ieee;
    static constexpr int digits = is_ieee ? 11 : 8;
    static constexpr int digits10 = is_ieee ? 3 : 2;
    static constexpr int max_digits10 = is_ieee ? 5 : 4;
    static constexpr int min_exponent = is_ieee ? -13 : -125;
    static constexpr int min_exponent10 = is_ieee ? -4 : -37;
    static constexpr int max_exponent = is_ieee ? 16 : 128;
    static constexpr int max_exponent10 = is_ieee ? 4 : 38;

    static constexpr Number min() { return from_bits(1U << (digits - 1)); }
    static constexpr Number max() { return Number::max(); }
    static constexpr Number lowest() { return Number::lowest(); }
    static constexpr Number denorm_min() { return from_bits(1); }
    static constexpr Number epsilon() { return Number(1.0F / (1U << (digits - 1))); }
    static constexpr Number round_error() { return Number(0.5F); }
    static constexpr Number infinity() { return Number(std::numeric_limits<float>::infinity()); }
    static constexpr Number quiet_NaN() { return from_bits(0x7FFF); }
    static constexpr Number signaling_NaN() { return from_bits(is_ieee ? 0x7D00 : 0x7FA0); }
};
// NOLINTEND(readability-identifier-naming,bugprone-std-namespace-modification)
