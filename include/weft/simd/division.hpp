#pragma once

#include <weft/simd/arithmetic.hpp>

// Exact division, without an integer divider in any of the instruction sets.
namespace weft::detail::inline WEFT_ISA::simd {

/// Through doubles, whose 53 bits tell a quotient of 32-bit integers from the whole numbers near it.
inline Words divide_words(Words a, Words b) {
    // Below the exponent of 2^52 an integer's bits count in ones.
    constexpr double anchor = 0x1p52;
    const auto exponent = as<std::uint8_t>(Words(0x43300000));
    auto parts = generate_static<2>([&](auto part) {
        const auto doubles = [&](Words words) {
            return vector_of(as<double>(zip<4, decltype(part)::value>(as<std::uint8_t>(words), exponent))) - anchor;
        };
        const auto ratio = doubles(a) / doubles(b);
        const auto nearest = ratio + anchor;
        return as<std::uint8_t>(as<std::int64_t>(nearest) + as<std::int64_t>(nearest - anchor > ratio));
    });
    return as<std::uint32_t>(unzip<4, 0>(parts[0], parts[1]));
}

/// Integers floor and saturate, and give 0 where b is 0.
template <Number T>
Register<T> divide(Register<T> a, Register<T> b) {
    if constexpr (std::same_as<T, float>) {
        return quotient(a, b);
    } else if constexpr (sizeof(T) == 1) {
        return narrow_saturating<T>(divide(widen<0>(a), widen<0>(b)), divide(widen<1>(a), widen<1>(b)));
    } else {
        auto is_defined = as<T>(~equal(b, Register<T>(T{0})));
        if constexpr (sizeof(T) == 2) {
            auto parts = generate_static<2>([&](auto part) {
                const auto floats = [](Register<T> x) {
                    return to_float(as<std::int32_t>(widen<decltype(part)::value>(x)));
                };
                return to_integer_in_range<Rounding::down>(quotient(floats(a), floats(b)));
            });
            return narrow_saturating<T>(parts[0], parts[1]) & is_defined;
        } else if constexpr (std::is_unsigned_v<T>) {
            return divide_words(a, b) & is_defined;
        } else {
            // Below 0, the floor is the magnitude's ceiling.
            Integers negative = shift_right(a ^ b, 31);
            Words divisor = unsigned_magnitude(b);
            Words magnitude =
                divide_words(unsigned_magnitude(a) + ((divisor - Words(1)) & as<std::uint32_t>(negative)), divisor);
            return with_sign(minimum(magnitude, Words(INT32_MAX) - as<std::uint32_t>(negative)), negative) & is_defined;
        }
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
