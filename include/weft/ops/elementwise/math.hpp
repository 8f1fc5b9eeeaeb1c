#pragma once

#include <weft/engine/operands.hpp>
#include <weft/simd/math/logarithm.hpp>
#include <weft/simd/math/reciprocal_root.hpp>
#include <weft/simd/math/trigonometry.hpp>

// Functions of floats, with C's results at zeros, infinities and NaN. The first three are exact. The others are within
// 4 ULP, and may differ in those bits between instruction sets.
namespace weft::inline WEFT_ISA {

/// To a whole number. Unlike std::round, halves go to even unless `Mode` says otherwise.
template <Rounding Mode = Rounding::nearest_even, class A>
    requires Reals<A>
constexpr auto round(const A& a) {
    return detail::apply_per_register([](auto x) { return detail::simd::round_to_whole<Mode>(x); }, a);
}

template <class A>
    requires Reals<A>
constexpr auto floor(const A& a) {
    return weft::round<Rounding::down>(a);
}

template <class A>
    requires Reals<A>
constexpr auto sqrt(const A& a) {
    return detail::apply_per_register([](auto x) { return detail::simd::square_root(x); }, a);
}

/// 1 / sqrt(a).
template <class A>
    requires Reals<A>
constexpr auto rsqrt(const A& a) {
    return detail::apply_to_common([](const auto& x) { return detail::reciprocal_root(x); }, a);
}

template <class A>
    requires Reals<A>
constexpr auto exp(const A& a) {
    return detail::apply_per_register([](auto x) { return detail::simd::exponential(x); }, a);
}

/// The natural logarithm.
template <class A>
    requires Reals<A>
constexpr auto log(const A& a) {
    return detail::apply_to_common(detail::Attempted<detail::simd::quick_log, detail::simd::careful_log>{}, a);
}

/// Within 4 + 2 |exponent| ULP.
template <class Base, class Exponent>
    requires Reals<Base, Exponent>
constexpr auto pow(const Base& base, const Exponent& exponent) {
    return detail::apply_to_common(detail::Attempted<detail::simd::quick_power, detail::simd::careful_power>{}, base,
                                   exponent);
}

/// Of radians, however many.
template <class A>
    requires Reals<A>
constexpr auto sin(const A& a) {
    return detail::apply_to_common(
        detail::Attempted<detail::simd::quick_sine<false>, detail::simd::careful_sine<false>>{}, a);
}

template <class A>
    requires Reals<A>
constexpr auto cos(const A& a) {
    return detail::apply_to_common(
        detail::Attempted<detail::simd::quick_sine<true>, detail::simd::careful_sine<true>>{}, a);
}

/// The angle of the point (x, y), from -pi to pi.
template <class Y, class X>
    requires Reals<Y, X>
constexpr auto atan2(const Y& y, const X& x) {
    return detail::apply_per_register([](auto rise, auto run) { return detail::simd::arctangent(rise, run); }, y, x);
}

} // namespace weft::inline WEFT_ISA
