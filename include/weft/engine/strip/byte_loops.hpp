#pragma once

#include <weft/core/loop_nest.hpp>
#include <weft/engine/strip/calls.hpp>
#include <weft/simd/weighted_sums.hpp>

// The loops of a symmetric blur of bytes, in integers. Weights have 15 bits, and between the two directions a value has
// 7 bits of fraction and counts from 128, so that the sum of two fits 16 bits.
namespace weft::detail::inline WEFT_ISA {

using ShortRow = Batch<std::int16_t, 2 * simd::register_bytes>;

/// (origin + the sum of the weights times pair_sums(first tap, second tap, register)) >> shift.
template <class PairSums>
WEFT_IN_LOOP inline ShortRow weigh_pair_sums(const TapCall& call, std::int32_t origin, int shift,
                                             const PairSums& pair_sums) {
    auto sums = Batch<std::int32_t, ShortRow::size>::broadcast(origin);
    const auto add = [&]<bool Both>(Index term) WEFT_IN_LOOP {
        std::array<std::int16_t, 2> weights;
        std::memcpy(weights.data(), call.fixed_weights + term, sizeof(weights));
        const Tap* const taps = call.taps + 2 * term;
        repeat<ShortRow::register_count>([&](std::size_t i) WEFT_IN_LOOP {
            simd::Shorts a = pair_sums(taps[0], taps[1], i);
            simd::Shorts b = Both ? pair_sums(taps[2], taps[3], i) : a;
            sums.registers[2 * i] =
                simd::pinned(simd::add_weighted_shorts<0, Both>(sums.registers[2 * i], a, b, weights));
            sums.registers[2 * i + 1] =
                simd::pinned(simd::add_weighted_shorts<1, Both>(sums.registers[2 * i + 1], a, b, weights));
        });
    };
    const Index terms = call.ends.back();
    for (Index term = 0; term + 1 < terms; term += 2) {
        add.template operator()<true>(term);
    }
    if (terms % 2 != 0) {
        add.template operator()<false>(terms - 1);
    }
    return join_registers<std::int16_t>(sums, [&](simd::Integers low, simd::Integers high) {
        return simd::unzip_saturating<std::int16_t>(simd::shift_right(low, shift), simd::shift_right(high, shift));
    });
}

template <class Byte>
[[gnu::flatten]] void blur_bytes_down(const TapCall& given) {
    const TapCall call = given;
    cover(call.count, ShortRow::size, [&](Index x) {
        for (std::size_t j = 0; j < summed_rows; ++j) {
            const auto pair_sums = [x, j](const Tap& a, const Tap& b, std::size_t i) WEFT_IN_LOOP {
                constexpr std::array outer_two{1, 0, 1};
                const auto at = [&](const Tap& tap) {
                    return simd::load<Byte>(tap.rows[j] + x + i / 2 * simd::register_bytes);
                };
                std::array taps{at(a), at(a), at(b)};
                return i % 2 == 0 ? simd::weigh_bytes<0, outer_two>(taps) : simd::weigh_bytes<1, outer_two>(taps);
            };
            store_batch(call.to[j] + 2 * x, in_byte_order(weigh_pair_sums(call, (1 << 7) - (128 << 15), 8, pair_sums)));
        }
    });
}

template <class Byte>
[[gnu::flatten]] void blur_bytes_across(const TapCall& given) {
    const TapCall call = given;
    const std::byte* const row = call.taps[0].rows[0];
    cover(call.count, ShortRow::size, [&](Index x) {
        const auto pair_sums = [from = row + 2 * x](const Tap& a, const Tap& b, std::size_t i) WEFT_IN_LOOP {
            const auto at = [&](const Tap& tap) {
                return simd::load<std::int16_t>(from + tap.offset + i * simd::register_bytes);
            };
            return at(a) + at(b);
        };
        store_batch(call.to[0] + x, convert<Byte>(weigh_pair_sums(call, (1 << 21) + (128 << 22), 22, pair_sums)));
    });
}

template <class Byte>
inline constexpr WeightedLoops byte_blur_loops{DataType::U8, DataType::S16,         DataType::U8,
                                               nullptr,      blur_bytes_down<Byte>, blur_bytes_across<Byte>,
                                               nullptr,      simd::register_bytes};

} // namespace weft::detail::inline WEFT_ISA
