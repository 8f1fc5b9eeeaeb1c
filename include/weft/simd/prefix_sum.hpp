#pragma once

#include <weft/simd/convert.hpp>

namespace weft::detail::inline WEFT_ISA {
namespace simd {

/// Each 16-bit lane plus all before it in its segment.
inline Halves running_sums_by_segment(Halves values) {
    repeat_static<3>([&](auto round) {
        constexpr int bytes = 2 << round;
#if WEFT_NEON
        values += Halves(vextq_u16(vdupq_n_u16(0), values.data, 8 - bytes / 2));
#elif WEFT_AVX2
        values += Halves(_mm256_slli_si256(values.data, bytes));
#else
        values += Halves(_mm_slli_si128(values.data, bytes));
#endif
    });
    return values;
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
