#pragma once

#include <weft/engine/operands.hpp>

// Of floats, NaN wins and -0 is below 0.
namespace weft::inline WEFT_ISA {

template <class A, class B>
    requires Numbers<A, B>
constexpr auto min(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::minimum(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto max(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::maximum(x, y); }, a, b);
}

/// min(max(a, low), high).
template <class A, class Low, class High>
    requires Numbers<A, Low, High>
constexpr auto clamp(const A& a, const Low& low, const High& high) {
    return detail::apply_per_register(
        [](auto x, auto least, auto most) { return detail::simd::minimum(detail::simd::maximum(x, least), most); }, a,
        low, high);
}

} // namespace weft::inline WEFT_ISA
