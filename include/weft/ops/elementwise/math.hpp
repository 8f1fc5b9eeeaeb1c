#pragma once

#include <weft/engine/expression/operands.hpp>
#include <weft/simd/math/error_function.hpp>
#include <weft/simd/math/logarithm.hpp>
#include <weft/simd/math/reciprocal_root.hpp>
#include <weft/simd/math/trigonometry.hpp>

namespace weft::detail::inline WEFT_ISA {

template <Rounding Mode>
inline constexpr auto rounded = [](auto x) { return simd::round_to_whole<Mode>(x); };
inline constexpr auto ceiling_of = [](auto x) {
    return simd::round_to_whole<Rounding::down>(x ^ simd::Floats(-0.0F)) ^ simd::Floats(-0.0F);
};
inline constexpr auto reciprocal_of = [](auto x) { return simd::quotient(simd::Floats(1.0F), x); };
inline constexpr auto erf_of = [](auto x) { return simd::error_function(x); };
inline constexpr auto root_of = [](auto x) { return simd::square_root(x); };
inline constexpr auto reciprocal_root_of = [](const auto& x) { return reciprocal_root(x); };
inline constexpr auto exponential_of = [](auto x) { return simd::exponential(x); };
inline constexpr auto angle_of = [](auto rise, auto run) { return simd::arctangent(rise, run); };

template <auto OfParts>
using Logarithm = Attempted<simd::quick_log<OfParts>, simd::careful_log<OfParts>>;

} // namespace weft::detail::inline WEFT_ISA

// Functions of floats, with C's results at zeros, infinities and NaN. The first five are exact. The others are within
// 4 ULP, and may differ in those bits between instruction sets.
namespace weft::inline WEFT_ISA {

/// To a whole number. Unlike std::round, halves go to even unless `Mode` says otherwise.
template <Rounding Mode = Rounding::nearest_even, class A>
    requires Reals<A>
constexpr auto round(const A& a) {
    return detail::apply_per_register(detail::rounded<Mode>, a);
}

template <class A>
    requires Reals<A>
constexpr auto floor(const A& a) {
    return weft::round<Rounding::down>(a);
}

template <class A>
    requires Reals<A>
constexpr auto ceil(const A& a) {
    return detail::apply_per_register(detail::ceiling_of, a);
}

/// 1 / a.
template <class A>
    requires Reals<A>
constexpr auto reciprocal(const A& a) {
    return detail::apply_per_register(detail::reciprocal_of, a);
}

template <class A>
    requires Reals<A>
constexpr auto sqrt(const A& a) {
    return detail::apply_per_register(detail::root_of, a);
}

/// 1 / sqrt(a).
template <class A>
    requires Reals<A>
constexpr auto rsqrt(const A& a) {
    return detail::apply_to_common(detail::reciprocal_root_of, a);
}

template <class A>
    requires Reals<A>
constexpr auto exp(const A& a) {
    return detail::apply_per_register(detail::exponential_of, a);
}

/// The error function.
template <class A>
    requires Reals<A>
constexpr auto erf(const A& a) {
    return detail::apply_per_register(detail::erf_of, a);
}

/// The natural logarithm.
template <class A>
    requires Reals<A>
constexpr auto log(const A& a) {
    return detail::apply_to_common(detail::Logarithm<detail::simd::log_of_parts<>>{}, a);
}

/// Exact at powers of two.
template <class A>
    requires Reals<A>
constexpr auto log2(const A& a) {
    return detail::apply_to_common(detail::Logarithm<detail::simd::binary_log_of_parts>{}, a);
}

template <class A>
    requires Reals<A>
constexpr auto log10(const A& a) {
    return detail::apply_to_common(detail::Logarithm<detail::simd::decimal_log_of_parts>{}, a);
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
    return detail::apply_per_register(detail::angle_of, y, x);
}

} // namespace weft::inline WEFT_ISA
