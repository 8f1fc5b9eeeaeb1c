#pragma once

#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/simd/scaled_product.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr auto exact_product_of = [](const auto& x, const auto& y) { return exact_product(x, y); };
template <Overflow Rule>
inline constexpr auto shifted_product_of =
    [](auto x, auto y, int bits) { return simd::multiply_shifted<Rule>(x, y, bits); };
inline constexpr auto shifted_toward_zero = [](auto x, int bits) { return simd::shift_toward_zero(x, bits); };
template <class T>
inline constexpr auto product_over_255_of = [](const auto& x, const auto& y) {
    return per_register([](auto product) { return simd::over_255<T>(product); }, exact_product(x, y));
};

} // namespace weft::detail::inline WEFT_ISA

// Fixed-point products. The exact product is scaled first, and only then made to fit `To` by the rule.
namespace weft::inline WEFT_ISA {

/// The exact product of 8- or 16-bit integers, in the integer of twice their size.
template <class A, class B>
    requires Integers<A, B> && (sizeof(detail::CommonElement<A, B>) < 4)
constexpr auto multiply_widening(const A& a, const B& b) {
    return detail::apply_to_common(detail::exact_product_of, a, b);
}

/// a * b / 2^count, toward zero. Operands have 8 or 16 bits, or the type To.
template <Integer To, Overflow Rule = Overflow::saturate, class A, class B, class T = detail::CommonElement<A, B>>
    requires Integers<A, B> && (sizeof(T) < 4 || std::same_as<To, T>)
constexpr auto multiply_shifted(const A& a, const B& b, int count) {
    if constexpr (sizeof(T) == 4) {
        return detail::apply_to_common(detail::shift_by<T>(count, detail::shifted_product_of<Rule>), a, b);
    } else {
        auto product = weft::multiply_widening(a, b);
        return weft::cast<To, Rule>(detail::apply_operation(
            detail::shift_by<detail::simd::Wider<T>>(count, detail::shifted_toward_zero), product));
    }
}

/// The nearest integer to a * b / 255, as alpha blending needs. Operands are u8 or s16.
template <Integer To, Overflow Rule = Overflow::saturate, class A, class B, class T = detail::CommonElement<A, B>>
    requires Integers<A, B> && detail::OneOf<T, std::uint8_t, std::int16_t>
constexpr auto multiply_over_255(const A& a, const B& b) {
    return weft::cast<To, Rule>(detail::apply_to_common(detail::product_over_255_of<T>, a, b));
}

} // namespace weft::inline WEFT_ISA
