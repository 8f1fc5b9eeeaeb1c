#pragma once

#include <weft/simd/arithmetic.hpp>
#include <weft/simd/convert.hpp>

// Weighted sums of bytes in 16 bits. They wrap, and are in *zip order*: the lanes of a register's two halves as a zip
// leaves them, which on AVX2 spares every shuffle across segments.
namespace weft::detail::inline WEFT_ISA {

/// Where the taps are neighbouring bytes, AVX2 needs no zip: it sums the even bytes in one register, the odd in
/// another.
enum class SumOrder { zip, parity };
inline constexpr bool has_parity_order = WEFT_AVX2;

namespace simd {

/// Whether a pair of taps costs twice as much as one, so that it pays to say that `Both` are not needed.
inline constexpr bool weighs_taps_singly = WEFT_NEON;

/// sum + a * weights[0] + b * weights[1], for one half of the bytes. The weights' magnitudes add up to at most 128.
/// On NEON it counts bytes from 128; see byte_sum_origin.
template <std::size_t Part, bool Both = true>
WEFT_IN_LOOP inline Shorts add_weighted_bytes(Shorts sum, Bytes a, Bytes b, const std::array<std::int8_t, 4>& weights) {
#if WEFT_NEON
    const auto add = [](Shorts to, Bytes bytes, std::int8_t weight) {
        auto centred = as<std::int8_t>(bytes ^ Bytes(0x80));
        return Part == 0 ? vmlal_s8(to, vget_low_s8(centred), vget_low_s8(vdupq_n_s8(weight)))
                         : vmlal_high_s8(to, centred, vdupq_n_s8(weight));
    };
    sum = add(sum, a, weights[0]);
    return Both ? add(sum, b, weights[1]) : sum.data;
#elif WEFT_AVX2
    return sum + Shorts(_mm256_maddubs_epi16(zip<1, Part>(a, b), Integers(std::bit_cast<std::int32_t>(weights))));
#else
    return sum + multiply_wrapping(as<std::int16_t>(widen<Part>(a)), Shorts(weights[0])) +
           multiply_wrapping(as<std::int16_t>(widen<Part>(b)), Shorts(weights[1]));
#endif
}

/// What a sum of add_weighted_bytes starts from.
constexpr std::int16_t byte_sum_origin(std::int32_t sum_of_weights) {
    return static_cast<std::int16_t>(WEFT_NEON ? 128 * sum_of_weights : 0);
}

/// The same for 16-bit values and weights, in 32 bits.
template <std::size_t Part, bool Both>
WEFT_IN_LOOP inline Integers add_weighted_shorts(Integers sum, Shorts a, Shorts b,
                                                 const std::array<std::int16_t, 2>& weights) {
#if WEFT_NEON
    const auto add = [](Integers to, Shorts values, std::int16_t weight) {
        return Part == 0 ? vmlal_n_s16(to, vget_low_s16(values), weight) : vmlal_high_n_s16(to, values, weight);
    };
    sum = add(sum, a, weights[0]);
    return Both ? add(sum, b, weights[1]) : sum.data;
#else
    return sum + Integers(WEFT_X86(madd_epi16)(zip<2, Part>(as<std::uint8_t>(a), as<std::uint8_t>(b)),
                                               Integers(std::bit_cast<std::int32_t>(weights))));
#endif
}

/// value * fraction / 2^15, rounded down, for a fraction below a half.
WEFT_IN_LOOP inline Shorts times_fraction(Shorts value, Shorts fraction) {
#if WEFT_NEON
    return vqdmulhq_s16(value, fraction);
#else
    return WEFT_X86(mulhi_epi16)(value, fraction + fraction);
#endif
}

/// Saturates the two halves of a zip into one register, in the order that they came from.
template <OneOf<std::uint8_t, std::int16_t> To, Integer T>
Register<To> unzip_saturating(Register<T> low, Register<T> high) {
#if WEFT_AVX2
    return sizeof(To) == 1 ? _mm256_packus_epi16(low, high) : _mm256_packs_epi32(low, high);
#else
    return narrow_saturating<To>(low, high);
#endif
}

/// The sum for constant weights, on one half of the bytes. The outer two are taken together.
template <std::size_t Part, auto Weights, std::size_t Count>
WEFT_IN_LOOP inline Shorts weigh_bytes(const std::array<Bytes, Count>& taps) {
#if WEFT_NEON
    const auto half = [](Bytes bytes) { return vget_low_u8(bytes); };
    constexpr bool has_unit_ends = Weights.back() == 1;
    uint16x8_t sum = vdupq_n_u16(0);
    if constexpr (has_unit_ends && Weights[0] == 1) {
        sum = Part == 0 ? vaddl_u8(half(taps.back()), half(taps[0])) : vaddl_high_u8(taps.back(), taps[0]);
    } else if constexpr (has_unit_ends) {
        sum = Part == 0 ? vsubl_u8(half(taps.back()), half(taps[0])) : vsubl_high_u8(taps.back(), taps[0]);
    }
    repeat_static<Count>([&](auto i) WEFT_IN_LOOP {
        constexpr int weight = has_unit_ends && (i == 0 || i == Count - 1) ? 0 : Weights[i];
        Bytes factor(static_cast<std::uint8_t>(magnitude_of(weight)));
        if constexpr (weight == 1) {
            sum = Part == 0 ? vaddw_u8(sum, half(taps[i])) : vaddw_high_u8(sum, taps[i]);
        } else if constexpr (weight > 0) {
            sum = Part == 0 ? vmlal_u8(sum, half(taps[i]), half(factor)) : vmlal_high_u8(sum, taps[i], factor);
        } else if constexpr (weight < 0) {
            sum = Part == 0 ? vmlsl_u8(sum, half(taps[i]), half(factor)) : vmlsl_high_u8(sum, taps[i], factor);
        }
    });
    return as<std::int16_t>(sum);
#else
    Shorts sum(std::int16_t{0});
    repeat_static<Count / 2 + 1>([&](auto i) WEFT_IN_LOOP {
        constexpr std::size_t mirror = Count - 1 - i;
        constexpr auto first = static_cast<std::int8_t>(Weights[i]);
        constexpr auto second = static_cast<std::int8_t>(mirror == i ? 0 : Weights[mirror]);
        if constexpr (mirror == i && (first == 0 || first == 1)) {
            sum += as<std::int16_t>(zip<1, Part>(taps[i], Bytes(std::uint8_t{0}))) & Shorts(-first);
        } else if constexpr (first != 0) {
            sum = add_weighted_bytes<Part>(sum, taps[i], taps[mirror], {first, second, first, second});
        }
    });
    return sum;
#endif
}

/// The same on the even (0) or odd (1) bytes, if each tap starts one byte after the one before.
template <std::size_t Parity, auto Weights, std::size_t Count>
WEFT_IN_LOOP inline Shorts weigh_neighbours([[maybe_unused]] const std::array<Bytes, Count>& taps) {
    Shorts sum(std::int16_t{0});
#if WEFT_AVX2
    repeat_static<Count / 2 + 1>([&](auto pair) WEFT_IN_LOOP {
        constexpr auto weight = [](std::size_t tap) { return tap < Count ? Weights[tap] : 0; };
        constexpr std::int16_t weights = weight(2 * pair - Parity) + 256 * weight(2 * pair + 1 - Parity);
        sum += Shorts(_mm256_maddubs_epi16(taps[2 * pair], Shorts(weights)));
    });
#endif
    return sum;
}

/// Two halves of sums of 0 to 255, as bytes.
template <SumOrder Order>
Bytes joined_bytes(Shorts first, Shorts second) {
    return Order == SumOrder::zip ? unzip_saturating<std::uint8_t>(first, second)
                                  : as<std::uint8_t>(first | shift_left(second, 8));
}

/// floor(sum / 9) or the nearest integer to it, for a sum of nine bytes.
template <bool Nearest>
Shorts ninth(Shorts sum) {
#if WEFT_NEON
    return Nearest ? vqrdmulhq_n_s16(sum, 3641) : vqdmulhq_n_s16(sum, 3641);
#elif WEFT_AVX2
    return Nearest ? _mm256_mulhrs_epi16(sum, Shorts(3641)) : _mm256_mulhi_epu16(sum, Shorts(7282));
#else
    return as<std::int16_t>(multiply_high(as<std::uint16_t>(Nearest ? sum + Shorts(4) : sum), Halves(7282)));
#endif
}

/// Two halves of unsigned sums over 2^Bits, as bytes.
template <int Bits, bool Nearest, SumOrder Order>
Bytes shifted_bytes(Shorts low, Shorts high) {
#if WEFT_NEON
    if constexpr (Nearest) {
        return vrshrn_high_n_u16(vrshrn_n_u16(as<std::uint16_t>(low).data, Bits), as<std::uint16_t>(high).data, Bits);
    } else if constexpr (Bits == 8) {
        return unzip<1, 1>(as<std::uint8_t>(low), as<std::uint8_t>(high));
    } else {
        return vshrn_high_n_u16(vshrn_n_u16(as<std::uint16_t>(low).data, Bits), as<std::uint16_t>(high).data, Bits);
    }
#else
    const auto scaled = [](Shorts sum) {
#if WEFT_AVX2
        if constexpr (Nearest && Bits < 8) {
            return Shorts(_mm256_mulhrs_epi16(sum, Shorts(1 << (15 - Bits))));
        }
#endif
        return as<std::int16_t>(shift_right(as<std::uint16_t>(sum) + Halves(Nearest ? 1 << (Bits - 1) : 0), Bits));
    };
    return joined_bytes<Order>(scaled(low), scaled(high));
#endif
}

} // namespace simd

using ByteBatch = Batch<std::uint8_t, simd::register_bytes>;
using Sums = Batch<std::int16_t, simd::register_bytes>;

/// Weights are symmetric or antisymmetric about the middle.
template <auto Weights, SumOrder Order = SumOrder::zip, std::same_as<ByteBatch>... Taps>
WEFT_IN_LOOP inline Sums weigh_across(const Taps&... taps) {
    std::array<simd::Bytes, sizeof...(Taps)> registers{taps.registers[0].data...};
    if constexpr (Order == SumOrder::zip) {
        return std::array{simd::weigh_bytes<0, Weights>(registers), simd::weigh_bytes<1, Weights>(registers)};
    } else {
        return std::array{simd::weigh_neighbours<0, Weights>(registers), simd::weigh_neighbours<1, Weights>(registers)};
    }
}

/// The same for sums, in T. Rows that share a weight are combined first, in 16 bits.
template <auto Weights, Integer T = std::int16_t, std::same_as<Sums>... Rows>
WEFT_IN_LOOP inline Batch<T, Sums::size> weigh_down(const Rows&... each) {
    const auto rows = std::tie(each...);
    auto total = Batch<T, Sums::size>::broadcast(0);
    repeat_static<sizeof...(Rows) / 2 + 1>([&](auto i) WEFT_IN_LOOP {
        constexpr std::size_t mirror = sizeof...(Rows) - 1 - i;
        const auto fold = [](auto first, [[maybe_unused]] auto last) {
            if constexpr (mirror == decltype(i)::value) {
                return first;
            } else {
                return Weights[decltype(i)::value] < 0 ? last - first : last + first;
            }
        };
        const auto add = [](auto sum, auto folded) {
            return sum + simd::multiply_wrapping(folded, simd::Register<T>(static_cast<T>(Weights[mirror])));
        };
        total = per_register(add, total, convert<T>(per_register(fold, std::get<i>(rows), std::get<mirror>(rows))));
    });
    return total;
}

/// From zip order to that of the bytes.
template <std::size_t N>
WEFT_IN_LOOP inline Batch<std::int16_t, N> in_byte_order(const Batch<std::int16_t, N>& sums) {
#if WEFT_AVX2
    return {generate<Batch<std::int16_t, N>::register_count>([&](std::size_t i) {
        const __m256i low = sums.registers[i / 2 * 2];
        const __m256i high = sums.registers[i | 1U];
        return simd::Shorts(i % 2 == 0 ? _mm256_permute2x128_si256(low, high, 0x20)
                                       : _mm256_permute2x128_si256(low, high, 0x31));
    })};
#else
    return sums;
#endif
}

/// From zip order to bytes, saturating.
template <std::size_t N>
WEFT_IN_LOOP inline Batch<std::uint8_t, N> bytes_of(const Batch<std::int16_t, N>& sums) {
    return join_registers<std::uint8_t>(
        sums, [](auto low, auto high) { return simd::unzip_saturating<std::uint8_t>(low, high); });
}

} // namespace weft::detail::inline WEFT_ISA
