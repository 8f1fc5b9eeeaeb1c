#pragma once

#include <weft/simd/floating.hpp>
#include <weft/simd/shuffle.hpp>

// Exact products of 16-bit lanes, and their sums.
namespace weft::detail::inline WEFT_ISA::simd {

/// value * share / 2^15, rounded down. Neither is negative.
WEFT_IN_LOOP inline Shorts share_rounded_down(Shorts value, std::int16_t share) {
#if WEFT_NEON
    return vqdmulhq_n_s16(value, share);
#else
    return WEFT_X86(mulhi_epu16)(value, Register<std::uint16_t>(static_cast<std::uint16_t>(2 * share)));
#endif
}

/// Each lane of `sums` gains two of the products. Which two depends on the instruction set.
WEFT_IN_LOOP inline Integers add_products(Integers sums, Shorts a, Shorts b) {
#if WEFT_NEON
    return vmlal_high_s16(vmlal_s16(sums, vget_low_s16(a), vget_low_s16(b)), a, b);
#else
    return sums + Integers(WEFT_X86(madd_epi16)(a, b));
#endif
}

/// The sum of four registers times a weight each, divided by 2^Shift with halves up. That must fit 16 bits.
template <int Shift>
WEFT_IN_LOOP inline Shorts weigh_four(const std::array<Shorts, 4>& values, std::array<std::int16_t, 4> weights) {
#if WEFT_NEON
    const int16x4_t all = vld1_s16(weights.data());
    int32x4_t low = vmull_lane_s16(vget_low_s16(values[0]), all, 0);
    int32x4_t high = vmull_high_lane_s16(values[0], all, 0);
    repeat_static<3>([&](auto k) WEFT_IN_LOOP {
        constexpr int lane = k + 1;
        low = vmlal_lane_s16(low, vget_low_s16(values[lane]), all, lane);
        high = vmlal_high_lane_s16(high, values[lane], all, lane);
    });
    return vrshrn_high_n_s32(vrshrn_n_s32(low, Shift), high, Shift);
#else
    auto halves = generate_static<2>([&](auto half) WEFT_IN_LOOP {
        Integers sums(1 << (Shift - 1));
        repeat<2>([&](std::size_t pair) WEFT_IN_LOOP {
            Bytes pairs = zip<2, half>(as<std::uint8_t>(values[2 * pair]), as<std::uint8_t>(values[2 * pair + 1]));
            sums = add_products(sums, as<std::int16_t>(pairs),
                                as<std::int16_t>(load_repeated<std::int32_t>(&weights[2 * pair])));
        });
        return shift_right(sums, Shift);
    });
    return WEFT_X86(packs_epi32)(halves[0], halves[1]);
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
