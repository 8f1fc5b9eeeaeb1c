#pragma once

#include <weft/simd/convert.hpp>

// running_sums(from, carry) reads a register of bytes. It gives each plus all before it, on top of `carry`, which it
// brings up to date.
namespace weft::detail::inline WEFT_ISA {

namespace simd {

/// Running sums of the registers of a row, modulo the lanes' range.
template <OneOf<std::uint16_t, std::uint32_t> T>
class RunningLanes {
public:
    WEFT_IN_LOOP explicit RunningLanes(T start = 0) : carry_(start) {}

    /// Each lane plus all before it, those of earlier registers too.
    WEFT_IN_LOOP Register<T> next(Register<T> values) {
        repeat_static<sizeof(T) == 2 ? 3 : 2>([&](auto round) WEFT_IN_LOOP {
            constexpr int bytes = sizeof(T) << round;
#if WEFT_NEON
            values += as<T>(vextq_u8(vdupq_n_u8(0), as<std::uint8_t>(values), 16 - bytes));
#elif WEFT_AVX2
            values += as<T>(_mm256_slli_si256(values.data, bytes));
#else
            values += as<T>(_mm_slli_si128(values.data, bytes));
#endif
        });
        Register<T> totals = last_of_segments(values);
#if WEFT_AVX2
        carry_ += pinned(totals_ + Register<T>(_mm256_permute2x128_si256(totals_.data, totals.data, 0x21)));
#else
        carry_ += totals_;
#endif
        totals_ = totals;
        return values + carry_;
    }

private:
    WEFT_IN_LOOP static Register<T> last_of_segments(Register<T> values) {
#if WEFT_NEON
        return sizeof(T) == 2 ? as<T>(vdupq_laneq_u16(as<std::uint16_t>(values).data, 7))
                              : as<T>(vdupq_laneq_u32(as<std::uint32_t>(values).data, 3));
#elif WEFT_AVX2
        return _mm256_shuffle_epi8(values.data, _mm256_set1_epi32(sizeof(T) == 2 ? 0x0F0E0F0E : 0x0F0E0D0C));
#else
        return _mm_shuffle_epi32(sizeof(T) == 2 ? _mm_shufflehi_epi16(values.data, 0xFF) : values.data, 0xFF);
#endif
    }

    /// Of each segment of the last register, and of all before the segment.
    Register<T> totals_ = Register<T>(T{0});
    Register<T> carry_;
};

} // namespace simd

using RunningSums = Batch<std::uint32_t, simd::register_bytes>;

#if WEFT_AVX2
/// Shuffles across segments are scarce. So every lane loads the same eight bytes, and weighs its own by 1.
WEFT_IN_LOOP inline RunningSums running_sums(const std::byte* from, simd::Words& carry) {
    constexpr int all = 0x01010101;
    const std::array<simd::Integers, 2> weights{_mm256_setr_epi32(0x01, 0x0101, 0x010101, all, all, all, all, all),
                                                _mm256_setr_epi32(0, 0, 0, 0, 0x01, 0x0101, 0x010101, all)};
    return generate<4>([&](std::size_t i) WEFT_IN_LOOP {
        const auto pairs = [&](std::size_t half) {
            return _mm256_maddubs_epi16(simd::load_repeated<std::uint32_t>(from + 8 * i + 4 * half), weights[half]);
        };
        simd::Words own = _mm256_madd_epi16(_mm256_add_epi16(pairs(0), pairs(1)), _mm256_set1_epi16(1));
        return own + std::exchange(carry, carry + simd::Words(_mm256_permutevar8x32_epi32(own, _mm256_set1_epi32(7))));
    });
}
#else
namespace simd {

/// Each 16-bit lane plus all before it.
inline Halves running_sums_of_lanes(Halves values) {
    // Shifts within 64 bits do not compete with the shuffles that widening needs.
    values += as<std::uint16_t>(shift_left(as<std::uint64_t>(values), 16));
    values += as<std::uint16_t>(shift_left(as<std::uint64_t>(values), 32));
#if WEFT_NEON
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
#else
    return _mm_shuffle_epi32(values.data, 0xFF);
#endif
}

} // namespace simd

WEFT_IN_LOOP inline RunningSums running_sums(const std::byte* from, simd::Words& carry) {
    auto sums = convert<std::uint32_t>(
        per_register([](auto lanes) { return simd::running_sums_of_lanes(lanes); },
                     convert<std::uint16_t>(load_batch<std::uint8_t, simd::register_bytes>(from))));
    // A register of 16-bit sums has become two.
    repeat<4>([&](std::size_t i) WEFT_IN_LOOP {
        simd::Words own = sums.registers[i];
        sums.registers[i] = own + carry;
        carry = i % 2 == 1 ? carry + simd::last_lane_everywhere(own) : carry;
    });
    return sums;
}
#endif

} // namespace weft::detail::inline WEFT_ISA
