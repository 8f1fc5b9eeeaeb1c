#pragma once

#include <weft/engine/expression/operands.hpp>
#include <weft/simd/arithmetic.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr auto distance_of = [](auto x, auto y) { return simd::absolute_difference(x, y); };
template <Overflow Rule>
inline constexpr auto squared_distance_of = [](auto x, auto y) {
    auto difference = Rule == Overflow::wrap ? x - y : simd::absolute_difference(x, y);
    return simd::multiply<Rule>(difference, difference);
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The exact |a - b|, clamped to the element type: s16 -32768 and 32767 give 32767. u8 with s16 gives s16.
template <class A, class B>
    requires Numbers<A, B>
constexpr auto absdiff(const A& a, const B& b) {
    return detail::apply_per_register(detail::distance_of, a, b);
}

/// (a - b)^2.
template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto squared_difference(const A& a, const B& b) {
    return detail::apply_per_register(detail::squared_distance_of<Rule>, a, b);
}

} // namespace weft::inline WEFT_ISA
