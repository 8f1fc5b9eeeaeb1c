#pragma once

#include <weft/engine/operands.hpp>
#include <weft/simd/division.hpp>

// Integers saturate at every step, unless a function is given Overflow::wrap. Floats round once for each operation: a
// product is never fused into a sum.
namespace weft::inline WEFT_ISA {

template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto add(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::add<Rule>(x, y); }, a, b);
}

template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto subtract(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::subtract<Rule>(x, y); }, a, b);
}

template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto multiply(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::multiply<Rule>(x, y); }, a, b);
}

template <Overflow Rule = Overflow::saturate, class A>
    requires Numbers<A>
constexpr auto negate(const A& a) {
    return detail::apply_per_register([](auto x) { return detail::simd::negated<Rule>(x); }, a);
}

template <Overflow Rule = Overflow::saturate, class A>
    requires Numbers<A>
constexpr auto abs(const A& a) {
    return detail::apply_per_register([](auto x) { return detail::simd::absolute_value<Rule>(x); }, a);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator+(const A& a, const B& b) {
    return weft::add(a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator-(const A& a, const B& b) {
    return weft::subtract(a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator*(const A& a, const B& b) {
    return weft::multiply(a, b);
}

template <class A>
    requires Numbers<A>
constexpr auto operator-(const A& a) {
    return weft::negate(a);
}

/// Integers floor, so -7 / 2 is -4, and x / 0 is 0.
template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator/(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::divide(x, y); }, a, b);
}

/// floor((a + b + 1) / 2), which cannot overflow.
template <class A, class B>
    requires Integers<A, B>
constexpr auto average(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return detail::simd::rounded_average(x, y); }, a, b);
}

} // namespace weft::inline WEFT_ISA
