#pragma once

#include <weft/simd/math/exponential.hpp>

// ln(x) from x = 2^k (1 + r), with 1 + r within a factor of sqrt(2) of 1; and the functions built on it.
namespace weft::detail::inline WEFT_ISA::simd {

struct SplitFloat {
    Floats exponent;
    Floats remainder;
    /// The exponent where a float has it, without a bias.
    Integers exponent_bits;
};

/// For a normal x above 0.
inline SplitFloat split_normal(Floats x) {
    auto bits = as<std::int32_t>(x);
    Integers exponent = shift_right(bits - Integers(0x3F3504F3), 23);
    Integers exponent_bits = shift_left(exponent, 23);
    return {to_float(exponent), as<float>(bits - exponent_bits) - Floats(1.0F), exponent_bits};
}

/// For a subnormal one too.
inline SplitFloat split_positive(Floats x) {
    Integers subnormal = less(x, Floats(0x1p-126F));
    SplitFloat parts = split_normal(blend(subnormal, to_float(as<std::int32_t>(x)), x));
    parts.exponent -= as<float>(subnormal) & Floats(149.0F);
    return parts;
}

/// ln(1 + r).
template <bool Fused = has_fma>
Floats log_near_one(Floats r) {
    Floats series = polynomial<Fused>(r, -0.499999911F, 0.333339453F, -0.250017732F, 0.199622348F, -0.165703952F,
                                      0.149165004F, -0.143071741F, 0.0873768106F);
    return multiply_add<Fused>(rounded_product(r, r), series, r);
}

template <bool Fused = has_fma>
Floats log_of_parts(const SplitFloat& parts) {
    return multiply_add<Fused>(parts.exponent, Floats(std::numbers::ln2_v<float>),
                               log_near_one<Fused>(parts.remainder));
}

/// For a softmax's sum, which is 1 or more, or NaN.
template <bool Fused>
Floats log_of_sum(Floats x) {
    return blend(equal(x, x), log_of_parts<Fused>(split_normal(x)), x);
}

inline Floats binary_log_of_parts(const SplitFloat& parts) {
    return multiply_add(log_near_one(parts.remainder), Floats(std::numbers::log2e_v<float>), parts.exponent);
}

/// The head of log10(2) is short enough for an exact product, so that powers of ten give whole numbers.
inline Floats decimal_log_of_parts(const SplitFloat& parts) {
    constexpr float head = 0x1.3441p-2F;
    constexpr auto tail = static_cast<float>(std::numbers::ln2 / std::numbers::ln10 - head);
    Floats rest = multiply_add(log_near_one(parts.remainder), Floats(std::numbers::log10e_v<float>),
                               rounded_product(parts.exponent, Floats(tail)));
    return multiply_add(parts.exponent, Floats(head), rest);
}

template <auto OfParts>
Attempt quick_log(Floats x) {
    return {OfParts(split_normal(x)), is_unusual(x)};
}

template <auto OfParts>
Floats careful_log(Floats x) {
    Floats at_most_zero = blend(equal(x, Floats(0.0F)), Floats(-infinity), Floats(not_a_number));
    Floats above_zero = blend(less(x, Floats(infinity)), OfParts(split_positive(x)), x);
    return blend(less(Floats(0.0F), x), above_zero, at_most_zero);
}

/// ln(1 + e^x), and x itself above 12.
inline Floats softplus(Floats x) {
    Floats power = bounded_exponential<has_fma>(at_most(x, 13));
    SplitFloat parts = split_normal(power + Floats(1.0F));
    // The sum lost low bits of the power, so take the remainder from the power itself.
    Floats one(1.0F);
    auto unscale = as<float>(as<std::int32_t>(one) - parts.exponent_bits);
    parts.remainder = multiply_add(power, unscale, unscale - one);
    return blend(less_equal(x, Floats(12.0F)), log_of_parts(parts), x);
}

struct PowerParts {
    Floats value;
    /// Roughly log2 of the true value.
    Floats binades;
};

/// y k is kept exact, so the error grows only with y ln(1 + r).
inline PowerParts power_of_parts(const SplitFloat& x, Floats y) {
    Floats fraction = rounded_product(y, log_near_one(x.remainder));
    Floats binades = multiply_add(fraction, Floats(std::numbers::log2e_v<float>), rounded_product(y, x.exponent));
    Floats anchored = binades + Floats(exponent_anchor);
    Floats less_n = Floats(exponent_anchor) - anchored;
    Floats excess = multiply_add(y, x.exponent, less_n);
    if constexpr (!has_fma) {
        Floats leading = y & as<float>(Integers(~0xFF));
        excess = multiply_add(y - leading, x.exponent, multiply_add(leading, x.exponent, less_n));
    }
    return {restore_exponent<has_fma>({anchored, multiply_add(excess, Floats(std::numbers::ln2_v<float>), fraction)}),
            binades};
}

inline Attempt quick_power(Floats x, Floats y) {
    PowerParts parts = power_of_parts(split_normal(x), y);
    return {parts.value, is_unusual(x) | ~less(without_sign(parts.binades), Floats(160.0F))};
}

inline Floats careful_power(Floats x, Floats y) {
    Floats zero(0.0F);
    Floats one(1.0F);
    Floats base = without_sign(x);
    PowerParts parts = power_of_parts(split_positive(base), y);
    Integers ordinary_base = less(zero, base) & less(base, Floats(infinity));
    Floats limit = as<float>(less(one, base) ^ less(y, zero)) & Floats(infinity);
    Floats result = blend(ordinary_base & less(without_sign(parts.binades), Floats(160.0F)), parts.value, limit);
    result = blend(equal(base, one), one, result);

    Integers whole = equal(round_to_whole<Rounding::toward_zero>(y), y);
    Floats halved = rounded_product(y, Floats(0.5F));
    Integers odd = whole & ~equal(round_to_whole<Rounding::toward_zero>(halved), halved);
    Integers undefined = (less(x, zero) & ordinary_base & ~whole) | ~(equal(x, x) & equal(y, y));
    return blend(equal(x, one) | equal(y, zero), one, result | (sign_of(x) & as<float>(odd)) | as<float>(undefined));
}

} // namespace weft::detail::inline WEFT_ISA::simd
