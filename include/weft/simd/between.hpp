#pragma once

#include <weft/simd/floating.hpp>
#include <weft/simd/widening.hpp>

// Linear interpolation by a weight for each pixel, with the same bits on every instruction set.
namespace weft::detail::inline WEFT_ISA::simd {

/// a * weight / 2^15, with halves up, for a weight that is not negative.
WEFT_IN_LOOP inline Register<std::int16_t> share_of(Register<std::int16_t> a, Register<std::int16_t> weight) {
#if WEFT_NEON
    return vqrdmulhq_s16(a, weight);
#elif WEFT_AVX2
    return _mm256_mulhrs_epi16(a, weight);
#else
    Register<std::int16_t> high = _mm_mulhi_epi16(a, weight);
    Register<std::int16_t> low = _mm_avg_epu16(_mm_srli_epi16(_mm_mullo_epi16(a, weight), 14), _mm_setzero_si128());
    return high + high + low;
#endif
}

/// For finite values of a modest range.
WEFT_IN_LOOP inline Floats between(Floats a, Floats b, Floats weight) { return a + rounded_product(b - a, weight); }

/// For any values, and a weight below 1. It is `a` exactly if the two are equal, or if `b` has no weight.
WEFT_IN_LOOP inline Floats between_any(Floats a, Floats b, Floats weight) {
    return blend(equal(a, b) | equal(weight, Floats(0.0F)), a,
                 rounded_product(a, Floats(1.0F) - weight) + rounded_product(b, weight));
}

template <std::size_t Repeats, std::size_t Step>
constexpr std::size_t repeat_source(std::size_t lane) {
    return lane / Repeats * Step + Step - 1;
}

/// From fractions of 2^32, each for so many lanes: their top 15 bits, or as floats their top 24.
template <OneOf<std::int16_t, float> Lane, std::size_t Repeats>
WEFT_IN_LOOP inline Register<Lane> load_weights(const std::uint32_t* fractions) {
    constexpr std::size_t used = segment_bytes / sizeof(Lane) / Repeats * sizeof(*fractions);
    const auto* const from = reinterpret_cast<const std::byte*>(fractions);
    Bytes top;
    if constexpr (used > segment_bytes) {
        top = in_register_order(unzip<2, 1>(load(from), load(from + register_bytes)));
    } else {
        top = used == segment_bytes ? load(from) : load_segments(from, from + used);
        if constexpr (has_byte_lookup || sizeof(Lane) == 4) {
            top = shuffle<sizeof(Lane), repeat_source<Repeats, 4 / sizeof(Lane)>>(top, top);
        } else {
            top = shuffle<2, repeat_source<2, 2>>(top, top);
            top = Repeats == 4 ? zip<4, 0>(top, top) : top;
        }
    }
    if constexpr (std::same_as<Lane, float>) {
        return rounded_product(to_float(as<std::int32_t>(shift_right(as<std::uint32_t>(top), 8))), Floats(0x1p-24F));
    } else {
        return as<Lane>(shift_right(as<std::uint16_t>(top), 1));
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
