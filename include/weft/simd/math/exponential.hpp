#pragma once

#include <weft/simd/math/approximation.hpp>

#include <numbers>

// e^x as 2^n e^r, with n whole and |r| at most ln(2) / 2; and the functions built on it.
namespace weft::detail::inline WEFT_ISA::simd {

/// The sum of n and this holds the biased exponents of two floats whose product is 2^n.
inline constexpr float exponent_anchor = whole_anchor + 2 * 127;

/// e^r - 1.
template <bool Fused, class Lanes>
Lanes growth(Lanes r) {
    Lanes series = polynomial<Fused>(r, 0.49999997F, 0.166665465F, 0.0416674353F, 0.00836625881F, 0.00138706458F);
    return multiply_add<Fused>(rounded_product(r, r), series, r);
}

template <class Lanes>
struct ReducedExponent {
    /// n + the anchor.
    Lanes anchored;
    Lanes remainder;
};

template <bool Fused, class Lanes>
ReducedExponent<Lanes> reduce_exponent(Lanes x, float anchor = exponent_anchor) {
    Lanes anchored = multiply_add<Fused>(x, Lanes(std::numbers::log2e_v<float>), Lanes(anchor));
    Lanes n = anchored - Lanes(anchor);
    constexpr float ln2_head = 45426.0F / 65536; // Short enough for an exact product.
    constexpr auto ln2_tail = static_cast<float>(std::numbers::ln2 - ln2_head);
    return {anchored, multiply_add<Fused>(n, Lanes(-ln2_tail), multiply_add<Fused>(n, Lanes(-ln2_head), x))};
}

/// Scales in two steps, so that the result may overflow or be subnormal.
template <bool Fused>
Floats restore_exponent(ReducedExponent<Floats> reduced) {
    auto bits = as<std::int32_t>(reduced.anchored);
    Integers first = shift_left(bits, 22) & as<std::int32_t>(Floats(-infinity));
    Integers second = shift_left(bits, 23) - first;
    Floats half_scaled = multiply_add<Fused>(growth<Fused>(reduced.remainder), as<float>(first), as<float>(first));
    return rounded_product(half_scaled, as<float>(second));
}

/// For x up to 89.
template <bool Fused>
Floats bounded_exponential(Floats x) {
    return restore_exponent<Fused>(reduce_exponent<Fused>(at_least(x, -104)));
}

inline Floats exponential(Floats x) { return bounded_exponential<has_fma>(at_most(x, 89)); }

/// For x up to 0. It saves steps by giving 0 for results under 2^-126.5.
template <bool Fused>
WideFloats decay_of(WideFloats x) {
    ReducedExponent<WideFloats> reduced = reduce_exponent<Fused>(at_least(x, -88), whole_anchor + 127);
    WideFloats scale = as_wide<float>(lanes_as<std::uint32_t>(reduced.anchored) << 23);
    return multiply_add<Fused>(growth<Fused>(reduced.remainder), scale, scale);
}

/// e^x - 1, for |x| up to 80.
template <bool Fused>
Floats exponential_less_one(Floats x) {
    ReducedExponent<Floats> reduced = reduce_exponent<Fused>(x);
    auto scale = as<float>(shift_left(as<std::int32_t>(reduced.anchored), 23) - as<std::int32_t>(Floats(1.0F)));
    return multiply_add<Fused>(growth<Fused>(reduced.remainder), scale, scale - Floats(1.0F));
}

template <bool Fused>
Floats logistic_function(Floats x) {
    Floats decay = bounded_exponential<Fused>(x | Floats(-0.0F));
    return quotient(blend(less(x, Floats(0.0F)), decay, Floats(1.0F)), decay + Floats(1.0F));
}

/// With x = n ln(2) / 2 + r, s = 2^n and c = r / tanh(r), it is ((s - 1) c + (s + 1) r) / ((s + 1) c + (s - 1) r). That
/// needs fused products.
inline Floats fused_tangent(Floats x) {
    Floats bounded = at_least(at_most(x, 10), -10);
    Floats anchor(whole_anchor + 127);
    Floats anchored = multiply_add(bounded, Floats(2 * std::numbers::log2e_v<float>), anchor);
    Floats r = multiply_add(anchored - anchor, Floats(std::numbers::ln2_v<float> / -2), bounded);
    Floats less_c = polynomial(rounded_product(r, r), -1.0F, -0.3333325F, 0.02214F);
    auto power = as<float>(shift_left(as<std::int32_t>(anchored), 23));
    // These signs keep that of -0.
    Floats below = Floats(1.0F) - power;
    Floats above = power + Floats(1.0F);
    return quotient(
        multiply_add(below, less_c, rounded_product(above, r)),
        multiply_add(as<float>(-vector_of(above)), less_c, as<float>(-vector_of(rounded_product(below, r)))));
}

template <bool Fused>
Floats hyperbolic_tangent(Floats x) {
    if constexpr (Fused) {
        return fused_tangent(x);
    } else {
        Floats magnitude = at_most(without_sign(x), 10);
        Floats rise = exponential_less_one<false>(magnitude + magnitude);
        return quotient(rise, rise + Floats(2.0F)) | sign_of(x);
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
