#pragma once

#include <weft/simd/convert.hpp>

namespace weft::detail::inline WEFT_ISA {
namespace simd {

/// Each 16-bit lane plus all before it in its segment.
inline Halves running_sums_by_segment(Halves values) {
    // Shifts within 64 bits do not compete with the shuffles that widening needs.
    values += as<std::uint16_t>(shift_left(as<std::uint64_t>(values), 16));
    values += as<std::uint16_t>(shift_left(as<std::uint64_t>(values), 32));
#if WEFT_NEON || WEFT_AVX2
    constexpr std::array<std::uint8_t, segment_bytes> fourth_to_upper{
        no_byte, no_byte, no_byte, no_byte, no_byte, no_byte, no_byte, no_byte, 6, 7, 6, 7, 6, 7, 6, 7};
    return values + as<std::uint16_t>(look_up(as<std::uint8_t>(values), load_indices(fourth_to_upper)));
#else
    return values + Halves(_mm_slli_si128(_mm_shufflelo_epi16(values.data, 0xFF), 8));
#endif
}

inline Words last_lane_everywhere(Words values) {
#if WEFT_NEON
    return vdupq_laneq_u32(values.data, 3);
#elif WEFT_AVX2
    return _mm256_permutevar8x32_epi32(values, _mm256_set1_epi32(7));
#else
    return _mm_shuffle_epi32(values.data, 0xFF);
#endif
}

} // namespace simd

/// Each byte plus all before it, on top of `carry`, which it brings up to date.
[[gnu::always_inline]] inline Batch<std::uint32_t, simd::register_bytes>
running_sums(const Batch<std::uint8_t, simd::register_bytes>& bytes, simd::Words& carry) {
    auto sums = convert<std::uint32_t>(
        per_register([](auto lanes) { return simd::running_sums_by_segment(lanes); }, convert<std::uint16_t>(bytes)));
    // A segment of 16-bit sums has become this many registers.
    constexpr std::size_t group = 2 / simd::segments;
    repeat<4>([&](std::size_t i) __attribute__((always_inline)) {
        simd::Words own = sums.registers[i];
        sums.registers[i] = own + carry;
        carry = i % group == group - 1 ? carry + simd::last_lane_everywhere(own) : carry;
    });
    return sums;
}

} // namespace weft::detail::inline WEFT_ISA
