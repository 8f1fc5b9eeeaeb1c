#pragma once

#include <weft/simd/transpose.hpp>
#include <weft/simd/wide.hpp>

// Complex numbers with their parts in two registers, on which arithmetic needs no shuffle.
namespace weft::detail::inline WEFT_ISA::simd {

struct Planar {
    Floats re;
    Floats im;
};

inline constexpr Index planar_lanes = Floats::size;
inline constexpr Index planar_bytes = 2 * register_bytes;

/// Which of the numbers that `load_pairs` reads each lane holds. AVX2's order spares it a shuffle across segments.
inline constexpr std::array<Index, 8> number_in_lane =
    WEFT_AVX2 ? std::array<Index, 8>{0, 1, 4, 5, 2, 3, 6, 7} : std::array<Index, 8>{0, 1, 2, 3};

WEFT_IN_LOOP inline Planar operator+(Planar a, Planar b) { return {a.re + b.re, a.im + b.im}; }
WEFT_IN_LOOP inline Planar operator-(Planar a, Planar b) { return {a.re - b.re, a.im - b.im}; }

/// a + i b, and a - i b.
WEFT_IN_LOOP inline Planar plus_turned(Planar a, Planar b) { return {a.re - b.im, a.im + b.re}; }
WEFT_IN_LOOP inline Planar minus_turned(Planar a, Planar b) { return {a.re + b.im, a.im - b.re}; }

/// c - a b, fused where multiply_add is.
WEFT_IN_LOOP inline Floats multiply_subtract(Floats a, Floats b, Floats c) {
#if WEFT_NEON
    return vfmsq_f32(c, a, b);
#elif WEFT_FMA
    return _mm256_fnmadd_ps(a, b, c);
#else
    return c - rounded_product(a, b);
#endif
}

WEFT_IN_LOOP inline Planar multiply_add(Planar a, Floats factor, Planar c) {
    return {multiply_add(a.re, factor, c.re), multiply_add(a.im, factor, c.im)};
}

/// Each part times a factor of its own, the two of which are given as a complex number.
WEFT_IN_LOOP inline Planar scaled(Planar a, Planar factors) {
    return {rounded_product(a.re, factors.re), rounded_product(a.im, factors.im)};
}

WEFT_IN_LOOP inline Planar product(Planar a, Planar b) {
    // A fused sum takes a plain product as it is, which on NEON may then be by one lane.
    Planar first = has_fma ? Planar{a.re * b.re, a.im * b.re} : scaled(a, {b.re, b.re});
    return {multiply_subtract(a.im, b.im, first.re), multiply_add(a.re, b.im, first.im)};
}

/// `sign` is -0 to conjugate, or else 0.
WEFT_IN_LOOP inline Planar conjugated_by(Planar a, Floats sign) { return {a.re, a.im ^ sign}; }

WEFT_IN_LOOP inline Floats load_floats(const std::byte* from) {
    return Floats::load_unaligned(reinterpret_cast<const float*>(from));
}

WEFT_IN_LOOP inline Planar load_planar(const std::byte* from) {
    return {pinned(load_floats(from)), pinned(load_floats(from + register_bytes))};
}

WEFT_IN_LOOP inline void store_planar(std::byte* to, Planar value) {
    store(to, value.re);
    store(to + register_bytes, value.im);
}

/// One number in every lane.
WEFT_IN_LOOP inline Planar load_repeated_pair(const std::byte* from) {
#if WEFT_NEON
    const float32x2_t pair = vld1_f32(reinterpret_cast<const float*>(from));
    return {vdupq_lane_f32(pair, 0), vdupq_lane_f32(pair, 1)};
#else
    return {load_repeated<float>(from), load_repeated<float>(from + 4)};
#endif
}

/// From numbers whose parts alternate, as those of std::complex do.
WEFT_IN_LOOP inline Planar load_pairs(const std::byte* from) {
    Planar pairs = load_planar(from);
    return {as<float>(unzip<4, 0>(as<std::uint8_t>(pairs.re), as<std::uint8_t>(pairs.im))),
            as<float>(unzip<4, 1>(as<std::uint8_t>(pairs.re), as<std::uint8_t>(pairs.im)))};
}

WEFT_IN_LOOP inline void store_pairs(std::byte* to, Planar value) {
    store_planar(to, {as<float>(zip<4, 0>(as<std::uint8_t>(value.re), as<std::uint8_t>(value.im))),
                      as<float>(zip<4, 1>(as<std::uint8_t>(value.re), as<std::uint8_t>(value.im)))});
}

/// Of numbers whose parts alternate: each times i.
WEFT_IN_LOOP inline Floats turned_pairs(Floats pairs) {
    return swap_parts(pairs) ^ as<float>(Register<std::uint64_t>(0x80000000));
}

/// The numbers in the opposite order.
WEFT_IN_LOOP inline Planar reversed(Planar value) {
    return {as<float>(reverse<4>(as<std::uint8_t>(value.re))), as<float>(reverse<4>(as<std::uint8_t>(value.im)))};
}

} // namespace weft::detail::inline WEFT_ISA::simd
