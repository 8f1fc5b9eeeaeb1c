#pragma once

#include <weft/simd/math/approximation.hpp>

#include <numbers>

// Sine and cosine from x = n pi + r, with |r| at most pi / 2; and the arctangent.
namespace weft::detail::inline WEFT_ISA::simd {

/// A register's lanes as doubles. Twice a register's width, it may not cross a call.
using Doubles [[gnu::vector_size(2 * register_bytes)]] = double;

inline Floats sine_near_zero(Floats r) {
    Floats square = rounded_product(r, r);
    Floats series = polynomial(square, -0.166666597F, 0.00833306462F, -0.000198092224F, 2.60453362e-06F);
    // A last bit above 1 would turn a user's acos or sqrt(1 - s * s) into NaN.
    return at_least(at_most(multiply_add(rounded_product(square, r), series, r), 1), -1);
}

/// x - n pi, for |n| up to 2^17.
inline Floats less_half_turns(Floats x, Floats n) {
    if constexpr (has_fma) {
        Floats rough = multiply_add(n, Floats(-std::numbers::pi_v<float>), x);
        return multiply_add(n, Floats(0x1.ee59dap-49F), multiply_add(n, Floats(0x1.777a5cp-24F), rough));
    } else {
        constexpr double pi_head = 3373259426.0 / (1 << 30); // Short enough for an exact product.
        const Doubles count = __builtin_convertvector(vector_of(n), Doubles);
        const Doubles rough = __builtin_convertvector(vector_of(x), Doubles) - count * pi_head;
        return as<float>(__builtin_convertvector(rough - count * 0x1.0b4611a626331p-33, VectorOf<float>::type));
    }
}

/// The cosine is the sine a quarter turn on.
template <bool Cosine>
Attempt quick_sine(Floats x) {
    Floats magnitude = without_sign(x);
    Floats per_half_turn(std::numbers::inv_pi_v<float>);
    Floats anchor(whole_anchor);
    Floats anchored = Cosine ? multiply_add(magnitude, per_half_turn, Floats(0.5F)) + anchor
                             : multiply_add(magnitude, per_half_turn, anchor);
    Floats n = Cosine ? (anchored - anchor) - Floats(0.5F) : anchored - anchor;
    auto odd = as<float>(shift_left(as<std::int32_t>(anchored), 31));
    return {sine_near_zero(less_half_turns(magnitude, n)) ^ (Cosine ? odd : odd ^ sign_of(x)),
            less(Floats(0x1p17F), magnitude)};
}

/// For any large x. Its product with each 24 bits of 1 / pi is exact in a double, and so is dropping whole half turns.
template <bool Cosine>
Floats careful_sine(Floats x) {
    constexpr std::array digits{0x517CC1, 0xB72722, 0x0A94FE, 0x13ABE8, 0xFA9A6E, 0xE06DB1, 0x4ACC9E, 0x21C820};
    constexpr double anchor = 0x1.8p52;
    Doubles fraction = Doubles{} + (Cosine ? 0.5 : 0.0);
    Doubles half_turns{};
    double place = 1;
    for (const int digit : digits) {
        place *= 0x1p-24;
        // From here up, the product is a whole number of full turns.
        const float too_large = place > 0x1p-100 ? static_cast<float>(0x1p24 / place) : infinity;
        Floats relevant = x & as<float>(less(without_sign(x), Floats(too_large)));
        fraction += __builtin_convertvector(vector_of(relevant), Doubles) * (digit * place);
        const Doubles whole = (fraction + anchor) - anchor;
        fraction -= whole;
        half_turns += whole;
    }
    const Doubles odd = half_turns - ((half_turns + 2 * anchor) - 2 * anchor);
    const Doubles angle = fraction * std::numbers::pi * (1 - 2 * odd * odd);
    return sine_near_zero(as<float>(__builtin_convertvector(angle, VectorOf<float>::type))) |
           as<float>(equal(without_sign(x), Floats(infinity)));
}

/// For t from 0 to 1.
inline Floats arctangent_of_slope(Floats t) {
    Floats square = rounded_product(t, t);
    Floats series = polynomial(square, -0.333331525F, 0.199937686F, -0.142110243F, 0.106658928F, -0.0755199343F,
                               0.0432094261F, -0.0163665209F, 0.00292035984F);
    return multiply_add(rounded_product(square, t), series, t);
}

inline Floats arctangent(Floats y, Floats x) {
    constexpr float pi = std::numbers::pi_v<float>;
    Floats rise = without_sign(y);
    Floats run = without_sign(x);
    Integers steep = less(run, rise);
    Floats ratio = quotient(blend(steep, run, rise), blend(steep, rise, run));
    // Two zeros or two infinities have no quotient.
    Floats slope = blend(equal(rise, run), as<float>(less(Floats(0.0F), run)) & Floats(1.0F), ratio);
    Floats in_octant = arctangent_of_slope(slope);
    Floats in_quadrant = blend(steep, Floats(pi / 2) - in_octant, in_octant);
    return blend(shift_right(as<std::int32_t>(x), 31), Floats(pi) - in_quadrant, in_quadrant) | sign_of(y);
}

} // namespace weft::detail::inline WEFT_ISA::simd
