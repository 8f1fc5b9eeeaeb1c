#pragma once

#include <weft/simd/wide.hpp>
#include <weft/simd/widening.hpp>

// The steps of a matrix product. Both sides are words of 32 bits, each of which holds a float or a few codes that
// follow each other along the sum. A register of weights has one word of each of its columns.
namespace weft::detail::inline WEFT_ISA::simd {

/// Without dot products, codes are widened to 16 bits.
inline constexpr Index codes_in_word = WEFT_DOT ? 4 : 2;
/// The weights' codes are always signed.
inline constexpr bool has_signed_rows = !WEFT_AVX512;

/// The sums of a tile take all the registers that its operands leave.
inline constexpr std::size_t tile_rows = 6;
inline constexpr std::size_t tile_vectors = has_32_registers ? 4 : 2;

/// NEON multiplies by any lane of a register, and x86 repeats a word as it loads it.
inline constexpr std::size_t words_in_row_register = WEFT_NEON ? 4 : 1;

WEFT_IN_LOOP inline WideIntegers load_word(const std::byte* from) {
    std::int32_t word = 0;
    std::memcpy(&word, from, sizeof(word));
    return WideIntegers::broadcast(word);
}

// On NEON the steps are volatile, which keeps loads where they are written. GCC would gather them, and run out of
// registers.

/// Adds the products of `weights` with word number Lane of `row`.
template <std::size_t Lane>
WEFT_IN_LOOP inline void add_word_products(WideFloats& sums, WideIntegers weights, WideIntegers row) {
#if WEFT_NEON
    asm volatile("fmla %0.4s, %1.4s, %2.s[%3]" : "+w"(sums.data) : "w"(weights.data), "w"(row.data), "i"(Lane));
#else
    sums = multiply_add(as_wide<float>(weights), as_wide<float>(row), sums);
#endif
}

template <std::size_t Lane>
WEFT_IN_LOOP inline void add_word_products(WideIntegers& sums, WideIntegers weights, WideIntegers row) {
#if WEFT_NEON && WEFT_DOT
    asm volatile("sdot %0.4s, %1.16b, %2.4b[%3]" : "+w"(sums.data) : "w"(weights.data), "w"(row.data), "i"(Lane));
#elif WEFT_NEON
    asm volatile("smlal %0.4s, %1.4h, %2.h[%3]\n\tsmlal2 %0.4s, %1.8h, %2.h[%4]"
                 : "+&w"(sums.data)
                 : "w"(weights.data), "x"(row.data), "i"(2 * Lane), "i"(2 * Lane + 1));
#elif WEFT_AVX512
    // With the intrinsic, GCC copies the sums at every step.
    asm("vpdpbusd %2, %1, %0" : "+v"(sums.data) : "v"(row.data), "v"(weights.data));
#else
    sums = pinned(sums + WideIntegers(WEFT_X86(madd_epi16)(weights, row)));
#endif
}

/// Adds the products of each lane's own two words.
WEFT_IN_LOOP inline void add_lane_products(WideFloats& sums, WideFloats weights, WideFloats row) {
#if WEFT_NEON
    asm volatile("fmla %0.4s, %1.4s, %2.4s" : "+w"(sums.data) : "w"(weights.data), "w"(row.data));
#else
    sums = multiply_add(weights, row, sums);
#endif
}

WEFT_IN_LOOP inline void add_lane_products(WideIntegers& sums, WideIntegers weights, WideIntegers row) {
#if WEFT_NEON && WEFT_DOT
    asm volatile("sdot %0.4s, %1.16b, %2.16b" : "+w"(sums.data) : "w"(weights.data), "w"(row.data));
#elif WEFT_NEON
    asm volatile("smlal %0.4s, %1.4h, %2.4h\n\tsmlal2 %0.4s, %1.8h, %2.8h"
                 : "+&w"(sums.data)
                 : "w"(weights.data), "w"(row.data));
#else
    add_word_products<0>(sums, weights, row);
#endif
}

/// A register with a word in each lane, as the products above take it. Without dot products, NEON wants the first code
/// of every lane, and then the second.
WEFT_IN_LOOP inline WideIntegers as_multiplied(WideIntegers words) {
#if WEFT_NEON && !WEFT_DOT
    auto codes = lanes_as<std::int16_t>(words);
    return as_wide<std::int32_t>(__builtin_shufflevector(codes, codes, 0, 2, 4, 6, 1, 3, 5, 7));
#else
    return words;
#endif
}

/// A word of codes that are all 1.
WEFT_IN_LOOP inline WideIntegers unit_word() { return WideIntegers::broadcast(WEFT_DOT ? 0x01010101 : 0x00010001); }

/// Adds up all the codes of a row's words, in any lanes.
WEFT_IN_LOOP inline void add_codes(WideIntegers& sums, WideIntegers words) {
    add_lane_products(sums, unit_word(), words);
}

/// The words of a row's codes.
WEFT_IN_LOOP inline auto words_of_row(WideBytes codes) {
#if WEFT_DOT
    return std::array{as_wide<std::int32_t>(codes)};
#else
    return std::array{as<std::int32_t>(widen<0>(as<std::int8_t>(codes))),
                      as<std::int32_t>(widen<1>(as<std::int8_t>(codes)))};
#endif
}

/// Codes that have 16 bits lose a zero point. Others have no room to.
WEFT_IN_LOOP inline WideIntegers less_zero(WideIntegers words, std::int32_t zero) {
    return codes_in_word == 4 ? words
                              : as_wide<std::int32_t>(as_wide<std::int16_t>(words) -
                                                      Wide<std::int16_t>(static_cast<std::int16_t>(zero)));
}

/// The codes of no more than `count` columns of one tile.
WEFT_IN_LOOP inline WideBytes load_columns(const std::byte* from, Index count) {
    if constexpr (constexpr std::size_t most = tile_vectors * wide_lanes; most < wide_bytes) {
        if (count == most) {
            return as_wide<std::uint8_t>(load_low<most>(from));
        }
    }
    return load_first<std::uint8_t>(from, count);
}

/// A tile's registers of weights, from such rows.
WEFT_IN_LOOP inline std::array<WideIntegers, tile_vectors> words_of_columns(std::array<WideBytes, codes_in_word> rows) {
#if WEFT_AVX512
    // Unpacking works within segments, so each gets the columns that it is to hold.
    const __m512i order = _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
    repeat<4>([&](std::size_t k) { rows[k] = _mm512_maskz_permutexvar_epi32(0xFFFF, order, rows[k]); });
    std::array<WideBytes, 4> pairs{_mm512_unpacklo_epi8(rows[0], rows[1]), _mm512_unpacklo_epi8(rows[2], rows[3]),
                                   _mm512_unpackhi_epi8(rows[0], rows[1]), _mm512_unpackhi_epi8(rows[2], rows[3])};
    return {_mm512_unpacklo_epi16(pairs[0], pairs[1]), _mm512_unpackhi_epi16(pairs[0], pairs[1]),
            _mm512_unpacklo_epi16(pairs[2], pairs[3]), _mm512_unpackhi_epi16(pairs[2], pairs[3])};
#else
    return generate_static<tile_vectors>([&](auto vector) WEFT_IN_LOOP {
        constexpr std::size_t half = vector / 2;
#if WEFT_DOT
        return as<std::int32_t>(zip<2, vector % 2>(zip<1, half>(rows[0], rows[1]), zip<1, half>(rows[2], rows[3])));
#else
        const auto widened = [&](std::size_t k) WEFT_IN_LOOP {
            return in_register_order(as<std::uint8_t>(widen<half>(as<std::int8_t>(rows[k]))));
        };
        return as<std::int32_t>(zip<2, vector % 2>(widened(0), widened(1)));
#endif
    });
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
