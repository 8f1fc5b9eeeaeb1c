#pragma once

#include <weft/simd/between.hpp>
#include <weft/simd/weighted_sums.hpp>

// The integer steps of resizing bytes, with the same results on every instruction set.
namespace weft::detail::inline WEFT_ISA::simd {

/// A register is picked from this many windows of a row, each of this many bytes.
inline constexpr std::size_t windows = has_byte_lookup ? segments : register_bytes;
inline constexpr Index window_bytes = WEFT_NEON ? 32 : WEFT_AVX2 ? 16 : 1;

/// Each byte is the one that its index names in its window, or 0 for no_byte. On SSE2 each has a window of its own.
WEFT_IN_LOOP inline Bytes pick_bytes(const std::byte* row, const Index* starts, [[maybe_unused]] Bytes indices) {
#if WEFT_NEON
    return vqtbl2q_u8(vld1q_u8_x2(reinterpret_cast<const std::uint8_t*>(row + starts[0])), indices);
#elif WEFT_AVX2
    return look_up(load_segments(row + starts[0], row + starts[1]), indices);
#else
    const auto pair = [&](std::size_t k) {
        return static_cast<short>(std::to_integer<int>(row[starts[2 * k]]) |
                                  std::to_integer<int>(row[starts[2 * k + 1]]) << 8);
    };
    return _mm_setr_epi16(pair(0), pair(1), pair(2), pair(3), pair(4), pair(5), pair(6), pair(7));
#endif
}

/// Whether weigh_pairs counts from -128, as the processor's products want, and not from 0.
inline constexpr bool pairs_are_signed = WEFT_AVX2;

template <class T>
WEFT_IN_LOOP inline Bytes with_pair_origin(Bytes bytes) {
    return std::is_signed_v<T> == pairs_are_signed ? bytes : bytes ^ Bytes(0x80);
}

/// Each two neighbouring elements times their weights, which add up to 256. The sum has 7 bits of fraction.
template <class T>
WEFT_IN_LOOP inline Shorts weigh_pairs(Bytes pairs, Bytes weights) {
    pairs = with_pair_origin<T>(pairs);
#if WEFT_AVX2
    return shift_right(Shorts(_mm256_maddubs_epi16(weights, pairs)), 1);
#else
#if WEFT_NEON
    Halves sums = vpaddq_u16(vmull_u8(vget_low_u8(pairs), vget_low_u8(weights)), vmull_high_u8(pairs, weights));
#else
    const auto even = [](Bytes bytes) { return as<std::uint16_t>(bytes) & Halves(0xFF); };
    const auto odd = [](Bytes bytes) { return shift_right(as<std::uint16_t>(bytes), 8); };
    Halves sums = multiply_wrapping(even(pairs), even(weights)) + multiply_wrapping(odd(pairs), odd(weights));
#endif
    return as<std::int16_t>(shift_right(sums, 1));
#endif
}

/// a + (b - a) * weight / 2^15, with halves rounded up.
WEFT_IN_LOOP inline Shorts interpolate(Shorts a, Shorts b, Shorts weight) { return a + share_of(b - a, weight); }

/// Two registers from weigh_pairs, in zip order, to the nearest elements.
template <class T>
WEFT_IN_LOOP inline Bytes rounded_pairs(Shorts low, Shorts high) {
#if WEFT_AVX2
    return with_pair_origin<T>(
        _mm256_packs_epi16(_mm256_mulhrs_epi16(low, Shorts(256)), _mm256_mulhrs_epi16(high, Shorts(256))));
#else
    return with_pair_origin<T>(shifted_bytes<7, true, SumOrder::zip>(low, high));
#endif
}

/// From two registers of each of two rows, the mean of each square of four elements, with halves rounded up.
template <class T>
WEFT_IN_LOOP inline Bytes means_of_squares(const std::byte* upper, const std::byte* lower) {
    const auto as_unsigned = [](Bytes bytes) { return std::is_signed_v<T> ? bytes ^ Bytes(0x80) : bytes; };
    auto sums = generate<2>([&](std::size_t half) WEFT_IN_LOOP -> Halves {
        Bytes above = as_unsigned(load(upper + half * register_bytes));
        Bytes below = as_unsigned(load(lower + half * register_bytes));
#if WEFT_NEON
        return vpadalq_u8(vpaddlq_u8(above), below);
#elif WEFT_AVX2
        return _mm256_add_epi16(_mm256_maddubs_epi16(above, Bytes(1)), _mm256_maddubs_epi16(below, Bytes(1)));
#else
        const auto pairs = [](Halves both) { return (both & Halves(0xFF)) + shift_right(both, 8); };
        return pairs(as<std::uint16_t>(above)) + pairs(as<std::uint16_t>(below));
#endif
    });
    return as_unsigned(
        in_register_order(shifted_bytes<2, true, SumOrder::zip>(as<std::int16_t>(sums[0]), as<std::int16_t>(sums[1]))));
}

/// Sums of rows of bytes times 16-bit weights, which add up to 2^WeightBits.
template <class T, int WeightBits>
class RowSums {
public:
    /// Adds a * weights[0] + b * weights[1].
    template <bool Both>
    WEFT_IN_LOOP void add(Register<T> a, Register<T> b, const std::int16_t* weights) {
        repeat_static<2>([&](auto half) WEFT_IN_LOOP {
#if WEFT_NEON
            Shorts first = as<std::int16_t>(widen<half>(a));
            Shorts second = as<std::int16_t>(widen<half>(b));
            sums_[2 * half] = add_weighted_shorts<0, Both>(sums_[2 * half], first, second, {weights[0], weights[1]});
            sums_[2 * half + 1] =
                add_weighted_shorts<1, Both>(sums_[2 * half + 1], first, second, {weights[0], weights[1]});
#else
            // Widening would take shuffles, which are scarce. So it weighs each two neighbours as one number, whose low
            // byte is unsigned and whose high one is signed, and then the low ones alone.
            Bytes flip = as<std::uint8_t>(Halves(std::is_signed_v<T> ? 0x0080 : 0x8000));
            Bytes pairs = zip<2, half>(as<std::uint8_t>(a) ^ flip, as<std::uint8_t>(b) ^ flip);
            Integers both = load_repeated<std::int32_t>(weights);
            sums_[2 * half] += Integers(WEFT_X86(madd_epi16)(as<std::uint16_t>(pairs) & Halves(0xFF), both));
            sums_[2 * half + 1] += Integers(WEFT_X86(madd_epi16)(pairs, both));
#endif
        });
    }

    /// Rounded down to 8 bits fewer, in the order of the bytes.
    WEFT_IN_LOOP Sums narrowed() const {
        return in_byte_order(Sums(generate<2>([&](std::size_t half) WEFT_IN_LOOP {
#if WEFT_NEON
            return Shorts(vshrn_high_n_s32(vshrn_n_s32(sums_[2 * half], 8), sums_[2 * half + 1], 8));
#else
            Shorts low = as<std::int16_t>(shift_right(sums_[2 * half], 8));
            Shorts high = as<std::int16_t>(sums_[2 * half + 1] - sums_[2 * half]);
            constexpr std::int32_t flipped = 128 << (WeightBits - 8);
            Shorts origins = as<std::int16_t>(Integers(std::is_signed_v<T> ? 0x10000 - flipped : flipped << 16));
#if WEFT_AVX2
            return Shorts(_mm256_blend_epi16(low.data, high.data, 0xAA)) + origins;
#else
            return blend(as<std::int16_t>(Integers(0xFFFF)), low, high) + origins;
#endif
#endif
        })));
    }

private:
    std::array<Integers, 4> sums_{Integers(0), Integers(0), Integers(0), Integers(0)};
};

constexpr std::size_t square_source(std::size_t lane) { return lane % 4 * 4 + lane / 4; }

/// Each word holds one lane of every register as a T, the first register's lowest. Integers saturate.
template <class T>
WEFT_IN_LOOP inline Bytes
packed_in_words(const std::array<std::conditional_t<Half<T>, Floats, Integers>, 4 / sizeof(T)>& values) {
    if constexpr (sizeof(T) == 2) {
        Bytes halves;
        if constexpr (Half<T>) {
            halves = as<std::uint8_t>(narrow_floats<T>(values[0], values[1]));
        } else {
            halves = as<std::uint8_t>(narrow_saturating<T>(values[0], values[1]));
        }
        halves = in_register_order(halves);
        return zip<2, 0>(halves, zip<8, 1>(halves, halves));
    } else {
#if WEFT_NEON
        Bytes bytes = as<std::uint8_t>(narrow_twice<T>(values));
#else
        Shorts low = WEFT_X86(packs_epi32)(values[0], values[1]);
        Shorts high = WEFT_X86(packs_epi32)(values[2], values[3]);
        Bytes bytes = std::is_signed_v<T> ? WEFT_X86(packs_epi16)(low, high) : WEFT_X86(packus_epi16)(low, high);
#endif
        if constexpr (has_byte_lookup) {
            return shuffle<1, square_source>(bytes, bytes);
        } else {
            bytes = zip<1, 0>(bytes, zip<8, 1>(bytes, bytes));
            return zip<1, 0>(bytes, zip<8, 1>(bytes, bytes));
        }
    }
}

/// 1 4 6 4 1 from every second byte on, for a register of bytes' worth. It reads 4 bytes more than two registers.
WEFT_IN_LOOP inline std::array<Halves, 2> weigh_alternate(const std::byte* from) {
    constexpr std::array binomial{1, 4, 6, 4, 1};
#if WEFT_NEON
    auto pairs = generate<3>([&](std::size_t i) { return load_interleaved<1, 2>(from + 2 * i); });
    auto taps = generate<5>([&](std::size_t i) { return pairs[i / 2][i % 2]; });
    return {as<std::uint16_t>(weigh_bytes<0, binomial>(taps)), as<std::uint16_t>(weigh_bytes<1, binomial>(taps))};
#else
    return generate<2>([&](std::size_t half) WEFT_IN_LOOP {
        const auto at = [&](std::size_t tap) { return load<std::uint16_t>(from + half * register_bytes + tap); };
#if WEFT_AVX2
        const auto weighed = [&](std::size_t tap) {
            return Halves(_mm256_maddubs_epi16(
                at(tap), Shorts(static_cast<std::int16_t>(binomial[tap] + 256 * binomial[tap + 1]))));
        };
        return weighed(0) + weighed(2) + (at(4) & Halves(0xFF));
#else
        const auto tap = [&](std::size_t k) { return at(k) & Halves(0xFF); };
        return tap(0) + tap(4) + multiply_wrapping(tap(1) + tap(3), Halves(binomial[1])) +
               multiply_wrapping(tap(2), Halves(binomial[2]));
#endif
    });
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
