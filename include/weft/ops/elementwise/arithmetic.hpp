#pragma once

#include <weft/engine/operands.hpp>
#include <weft/simd/arithmetic.hpp>

// Integers saturate at every step. Floats round once for each operation: a product is never fused into a sum.
namespace weft::inline WEFT_ISA {

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator+(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::add(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator-(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::subtract(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator*(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::multiply(x, y); }, a, b);
}

} // namespace weft::inline WEFT_ISA
