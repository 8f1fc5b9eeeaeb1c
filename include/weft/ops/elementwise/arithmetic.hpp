#pragma once

#include <weft/engine/expression/operands.hpp>
#include <weft/simd/division.hpp>

namespace weft::detail::inline WEFT_ISA {

template <Overflow Rule>
inline constexpr auto sum_of = [](auto x, auto y) { return simd::add<Rule>(x, y); };
template <Overflow Rule>
inline constexpr auto difference_of = [](auto x, auto y) { return simd::subtract<Rule>(x, y); };
template <Overflow Rule>
inline constexpr auto product_of = [](auto x, auto y) { return simd::multiply<Rule>(x, y); };
template <Overflow Rule>
inline constexpr auto negation_of = [](auto x) { return simd::negated<Rule>(x); };
template <Overflow Rule>
inline constexpr auto absolute_value_of = [](auto x) { return simd::absolute_value<Rule>(x); };
inline constexpr auto quotient_of = [](auto x, auto y) { return simd::divide(x, y); };
inline constexpr auto average_of = []<class Lanes>(Lanes x, Lanes y) {
    if constexpr (std::same_as<Lanes, simd::Floats>) {
        return simd::rounded_product(x, Lanes(0.5F)) + simd::rounded_product(y, Lanes(0.5F));
    } else {
        return simd::rounded_average(x, y);
    }
};
inline constexpr auto signum_of = []<class Lanes>(Lanes x) {
    using T = typename Lanes::value_type;
    if constexpr (std::same_as<T, float>) {
        return simd::blend(simd::less(Lanes(0.0F), simd::without_sign(x)), Lanes(1.0F) | simd::sign_of(x), x);
    } else {
        return simd::maximum(simd::minimum(x, Lanes(T{1})), Lanes(static_cast<T>(std::is_signed_v<T> ? -1 : 0)));
    }
};

/// Complex numbers have operators of their own.
template <class A, class B>
concept PlainPair = !HoldsComplex<A> && !HoldsComplex<B> && Numbers<A, B>;

} // namespace weft::detail::inline WEFT_ISA

// Integers saturate at every step, unless a function is given Overflow::wrap. Floats round once for each operation: a
// product is never fused into a sum.
namespace weft::inline WEFT_ISA {

template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto add(const A& a, const B& b) {
    return detail::apply_per_register(detail::sum_of<Rule>, a, b);
}

template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto subtract(const A& a, const B& b) {
    return detail::apply_per_register(detail::difference_of<Rule>, a, b);
}

template <Overflow Rule = Overflow::saturate, class A, class B>
    requires Numbers<A, B>
constexpr auto multiply(const A& a, const B& b) {
    return detail::apply_per_register(detail::product_of<Rule>, a, b);
}

template <Overflow Rule = Overflow::saturate, class A>
    requires Numbers<A>
constexpr auto negate(const A& a) {
    return detail::apply_per_register(detail::negation_of<Rule>, a);
}

template <Overflow Rule = Overflow::saturate, class A>
    requires Numbers<A>
constexpr auto abs(const A& a) {
    return detail::apply_per_register(detail::absolute_value_of<Rule>, a);
}

template <class A, class B>
    requires detail::PlainPair<A, B>
constexpr auto operator+(const A& a, const B& b) {
    return weft::add(a, b);
}

template <class A, class B>
    requires detail::PlainPair<A, B>
constexpr auto operator-(const A& a, const B& b) {
    return weft::subtract(a, b);
}

template <class A, class B>
    requires detail::PlainPair<A, B>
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
    requires detail::PlainPair<A, B>
constexpr auto operator/(const A& a, const B& b) {
    return detail::apply_per_register(detail::quotient_of, a, b);
}

/// -1, 0 or 1. Zeros and NaN stay as they are.
template <class A>
    requires Numbers<A>
constexpr auto sign(const A& a) {
    return detail::apply_per_register(detail::signum_of, a);
}

/// floor((a + b + 1) / 2), or of floats a / 2 + b / 2. It cannot overflow.
template <class A, class B>
    requires Numbers<A, B>
constexpr auto average(const A& a, const B& b) {
    return detail::apply_per_register(detail::average_of, a, b);
}

} // namespace weft::inline WEFT_ISA
