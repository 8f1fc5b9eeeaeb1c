#pragma once

#include <weft/simd/arithmetic.hpp>
#include <weft/simd/doubles.hpp>

// Coordinates in doubles, split into whole numbers and fractions by additions alone, which no value makes undefined.
namespace weft::detail::inline WEFT_ISA::simd {

/// As many as a register has words. In each segment of words, `low` has the first two.
struct DoublePair {
    DoubleLanes low;
    DoubleLanes high;
};

WEFT_IN_LOOP inline DoublePair paired_doubles(Floats values) {
    values = as<float>(in_register_order(as<std::uint8_t>(values)));
    return {to_doubles<0>(values), to_doubles<1>(values)};
}

WEFT_IN_LOOP inline DoubleLanes repeated_double(double value) { return value - DoubleLanes{}; }

/// A product that the compiler cannot fuse into a later addition.
WEFT_IN_LOOP inline DoubleLanes unfused_product(DoubleLanes a, DoubleLanes b) {
#if WEFT_NEON
    DoubleLanes product;
    asm("fmul %0.2d, %1.2d, %2.2d" : "=w"(product) : "w"(a), "w"(b));
#else
    DoubleLanes product = a * b;
    asm("" : "+x"(product));
#endif
    return product;
}

/// The low (0) or high (1) 32 bits of each.
template <std::size_t Half>
WEFT_IN_LOOP inline Words words_of(DoubleLanes low, DoubleLanes high) {
    return as<std::uint32_t>(unzip<4, Half>(as<std::uint8_t>(low), as<std::uint8_t>(high)));
}

struct FixedPoint {
    /// Signed.
    Words whole;
    /// Of 2^32.
    Words fraction;
};

/// A sum with this counts in steps of 2^-32, and has the whole number in its high word.
inline constexpr double fixed_point_origin = 0x1.8p20;
inline constexpr Index fixed_point_reach = Index{1} << 19;

/// values + shift, for a multiple of a half. Beyond fixed_point_reach, and for NaN, `whole` is only sure to be beyond
/// it.
WEFT_IN_LOOP inline FixedPoint to_near_fixed_point(DoublePair values, double shift) {
    constexpr auto origin_word = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(fixed_point_origin) >> 32);
    DoubleLanes low = values.low + (fixed_point_origin + shift);
    DoubleLanes high = values.high + (fixed_point_origin + shift);
    return {words_of<1>(low, high) - Words(origin_word), words_of<0>(low, high)};
}

/// The same bits for values + half - start, as far as 1.5 * 2^30 either way. They stop there, and NaN at the low end.
WEFT_IN_LOOP inline FixedPoint to_fixed_point(DoublePair values, double half, Index start) {
    constexpr double to_whole = 0x1.8p52;
    const auto limited = [start](DoubleLanes lanes) WEFT_IN_LOOP -> DoubleLanes {
        DoubleLanes least = repeated_double(static_cast<double>(start) - 0x1.8p30);
        DoubleLanes most = repeated_double(static_cast<double>(start) + 0x1.8p30);
#if WEFT_NEON
        return vminq_f64(vbslq_f64(vcgtq_f64(lanes, least), lanes, least), most);
#else
        return WEFT_X86(min_pd)(WEFT_X86(max_pd)(lanes, least), most);
#endif
    };
    DoublePair kept{limited(values.low), limited(values.high)};
    DoublePair whole{kept.low + to_whole, kept.high + to_whole};
    FixedPoint rest =
        to_near_fixed_point({kept.low - (whole.low - to_whole), kept.high - (whole.high - to_whole)}, half);
    return {rest.whole + words_of<0>(whole.low, whole.high) - Words(static_cast<std::uint32_t>(start)), rest.fraction};
}

} // namespace weft::detail::inline WEFT_ISA::simd
