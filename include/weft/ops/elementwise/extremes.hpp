#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr auto least_of = [](auto x, auto y) { return simd::minimum(x, y); };
inline constexpr auto greatest_of = [](auto x, auto y) { return simd::maximum(x, y); };
inline constexpr auto clamped = [](auto x, auto least, auto most) {
    return simd::minimum(simd::maximum(x, least), most);
};

} // namespace weft::detail::inline WEFT_ISA

// Of floats, NaN wins and -0 is below 0.
namespace weft::inline WEFT_ISA {

template <class A, class B>
    requires Numbers<A, B>
constexpr auto min(const A& a, const B& b) {
    return detail::apply_per_register(detail::least_of, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto max(const A& a, const B& b) {
    return detail::apply_per_register(detail::greatest_of, a, b);
}

/// min(max(a, low), high).
template <class A, class Low, class High>
    requires Numbers<A, Low, High>
constexpr auto clamp(const A& a, const Low& low, const High& high) {
    return detail::apply_per_register(detail::clamped, a, low, high);
}

} // namespace weft::inline WEFT_ISA
