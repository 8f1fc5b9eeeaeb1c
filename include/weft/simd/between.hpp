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

template <std::size_t Repeats, std::size_t Step, std::size_t First>
constexpr std::size_t repeat_source(std::size_t lane) {
    return (First + lane / Repeats + 1) * Step - 1;
}

/// From fractions of 2^32, each for so many lanes: their top 15 bits, or as floats their top 24. With two Parts, the
/// segments take their fractions in turn with those of another register, so that packing the two keeps their order.
template <OneOf<std::int16_t, float> Lane, std::size_t Repeats, std::size_t Parts, std::size_t Part>
WEFT_IN_LOOP inline Register<Lane> load_weights(const std::uint32_t* fractions) {
    constexpr std::size_t count = segment_bytes / sizeof(Lane) / Repeats;
    constexpr std::size_t used = count * sizeof(*fractions);
    const auto* const from = reinterpret_cast<const std::byte*>(fractions) + (used < segment_bytes ? 0 : Part * used);
    const auto top_of = [](Bytes words) WEFT_IN_LOOP {
        if constexpr (std::same_as<Lane, float>) {
            Floats top = to_float(as<std::int32_t>(shift_right(as<std::uint32_t>(words), 8)));
            return as<std::uint8_t>(rounded_product(top, Floats(0x1p-24F)));
        } else {
            return as<std::uint8_t>(shift_right(as<std::uint16_t>(words), 1));
        }
    };
    if constexpr (used > segment_bytes) {
        return as<Lane>(top_of(in_register_order(unzip<2, 1>(load(from), load(from + register_bytes)))));
    } else {
        Bytes top = top_of(Parts * used == segment_bytes ? load(from) : load_segments(from, from + Parts * used));
        if constexpr (has_byte_lookup || sizeof(Lane) == 4) {
            constexpr std::size_t first = used < segment_bytes ? Part * count : 0;
            return as<Lane>(shuffle<sizeof(Lane), repeat_source<Repeats, 4 / sizeof(Lane), first>>(top, top));
        } else {
            top = shuffle<2, repeat_source<2, 2, 0>>(top, top);
            return as<Lane>(Repeats == 4 ? zip<4, Part>(top, top) : top);
        }
    }
}

/// Two such parts as one register of T.
template <OneOf<std::uint8_t, std::uint16_t> T, class Lane>
WEFT_IN_LOOP inline Register<T> packed_parts(Register<Lane> first, Register<Lane> second) {
#if WEFT_AVX2
    return sizeof(T) == 1 ? _mm256_packus_epi16(first, second) : _mm256_packus_epi32(first, second);
#else
    return narrow_saturating<T>(first, second);
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
