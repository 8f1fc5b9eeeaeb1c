#pragma once

#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/simd/scaled_product.hpp>

// Fixed-point products. The exact product is scaled first, and only then made to fit `To` by the rule.
namespace weft::inline WEFT_ISA {

/// The exact product of 8- or 16-bit integers, in the integer of twice their size.
template <class A, class B>
    requires Integers<A, B> && (sizeof(detail::CommonElement<A, B>) < 4)
constexpr auto multiply_widening(const A& a, const B& b) {
    return detail::apply_to_common([](const auto& x, const auto& y) { return detail::exact_product(x, y); }, a, b);
}

/// a * b / 2^count, toward zero. Operands have 8 or 16 bits, or they and To are all s32.
template <Integer To, Overflow Rule = Overflow::saturate, class A, class B, class T = detail::CommonElement<A, B>>
    requires Integers<A, B> && (sizeof(T) < 4 || (std::same_as<T, std::int32_t> && std::same_as<To, T>))
constexpr auto multiply_shifted(const A& a, const B& b, int count) {
    if constexpr (sizeof(T) == 4) {
        auto scale = [](auto x, auto y, int bits) { return detail::simd::multiply_shifted<Rule>(x, y, bits); };
        return detail::apply_to_common(detail::shift_by<T>(count, scale), a, b);
    } else {
        auto scale = [](auto x, int bits) { return detail::simd::shift_toward_zero(x, bits); };
        auto product = weft::multiply_widening(a, b);
        return weft::cast<To, Rule>(
            detail::apply_operation(detail::shift_by<detail::simd::Wider<T>>(count, scale), product));
    }
}

/// The nearest integer to a * b / 255, as alpha blending needs. Operands are u8 or s16.
template <Integer To, Overflow Rule = Overflow::saturate, class A, class B, class T = detail::CommonElement<A, B>>
    requires Integers<A, B> && detail::OneOf<T, std::uint8_t, std::int16_t>
constexpr auto multiply_over_255(const A& a, const B& b) {
    const auto scaled = [](const auto& x, const auto& y) {
        return per_register([](auto product) { return detail::simd::over_255<T>(product); },
                            detail::exact_product(x, y));
    };
    return weft::cast<To, Rule>(detail::apply_to_common(scaled, a, b));
}

} // namespace weft::inline WEFT_ISA
