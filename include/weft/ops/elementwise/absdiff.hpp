#pragma once

#include <weft/engine/operands.hpp>
#include <weft/simd/arithmetic.hpp>

namespace weft::inline WEFT_ISA {

/// The exact |a - b|, clamped to the element type: s16 -32768 and 32767 give 32767. u8 with s16 gives s16.
template <class A, class B>
    requires Numbers<A, B>
constexpr auto absdiff(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::absolute_difference(x, y); }, a, b);
}

/// (a - b)^2.
template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto squared_difference(const A& a, const B& b) {
    return detail::apply_per_register(
        [](auto x, auto y) {
            auto difference = Rule == Overflow::wrap ? x - y : detail::simd::absolute_difference(x, y);
            return detail::simd::multiply<Rule>(difference, difference);
        },
        a, b);
}

} // namespace weft::inline WEFT_ISA
