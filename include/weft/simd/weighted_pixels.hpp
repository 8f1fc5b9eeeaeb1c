#pragma once

#include <weft/simd/weighted_sums.hpp>

// Weighted sums of the three channels of interleaved pixels. All are exact, then rounded down, and must fit 16 bits.
namespace weft::detail::inline WEFT_ISA::simd {

/// As many pixels as Shorts has lanes, with a register for each channel. AVX2 has one for each half of the pixels, with
/// four bytes for each: the first channel, the second, the third, and the second again.
using Colours = std::array<Shorts, WEFT_AVX2 ? 2 : 3>;

/// Their first and third channels less the second. x86 has the two side by side, for each half of the pixels.
using ColourDifferences = std::array<Shorts, 2>;

/// As many pixels as a register has bytes, as the two halves of a zip.
template <std::size_t Channels>
WEFT_IN_LOOP inline std::array<Colours, 2> load_colours(const std::byte* from) {
#if WEFT_AVX2
    auto quarters = generate_static<4>([&](auto quarter) WEFT_IN_LOOP {
        // The last load starts early, so as not to pass the end.
        constexpr std::size_t wanted = quarter * 4 * Channels;
        constexpr std::size_t start = std::min(wanted, (Channels - 1) * segment_bytes);
        static constexpr auto indices = generate<segment_bytes>([](std::size_t lane) {
            return static_cast<std::uint8_t>(wanted - start + lane / 4 * Channels + (lane % 4 == 3 ? 1 : lane % 4));
        });
        Bytes pixels = load_segments(from + start, from + start + Channels * segment_bytes);
        return as<std::int16_t>(look_up(pixels, load_indices(indices)));
    });
    return {{{quarters[0], quarters[1]}, {quarters[2], quarters[3]}}};
#else
    auto planes = load_interleaved<1, Channels>(from);
    return generate_static<2>([&](auto half) WEFT_IN_LOOP {
        return generate<3>([&](std::size_t k) { return as<std::int16_t>(zip<1, half>(planes[k], Bytes(0))); });
    });
#endif
}

/// Two halves of a zip over 2^Bits.
template <int Bits>
WEFT_IN_LOOP inline Shorts joined_sums(Integers low, Integers high) {
#if WEFT_NEON
    return vshrn_high_n_s32(vshrn_n_s32(low, Bits), high, Bits);
#else
    return unzip_saturating<std::int16_t>(shift_right(low, Bits), shift_right(high, Bits));
#endif
}

/// first * weights[0] + second * weights[1] for one half, of values that are laid out as ColourDifferences are.
template <std::size_t Half>
WEFT_IN_LOOP inline Integers weigh_pairs(const std::array<Shorts, 2>& values,
                                         const std::array<std::int16_t, 2>& weights) {
#if WEFT_NEON
    Integers first =
        Half == 0 ? vmull_n_s16(vget_low_s16(values[0]), weights[0]) : vmull_high_n_s16(values[0], weights[0]);
    return add_weighted_shorts<Half, false>(first, values[1], values[1], {weights[1]});
#else
    return WEFT_X86(madd_epi16)(values[Half], Integers(std::bit_cast<std::int32_t>(weights)));
#endif
}

WEFT_IN_LOOP inline std::array<Shorts, 2> paired(Shorts first, Shorts second) {
    const auto half = [&](auto part) {
        return as<std::int16_t>(zip<2, part>(as<std::uint8_t>(first), as<std::uint8_t>(second)));
    };
    return WEFT_NEON ? std::array{first, second} : generate_static<2>(half);
}

/// ((a * first + b * second) * p + (c * third + d * second) * q) / 2^Bits, where a + b and c + d are at most 128.
template <int Bits>
WEFT_IN_LOOP inline Shorts weigh_colours(const Colours& colours, const std::array<std::int8_t, 4>& abcd,
                                         const std::array<std::int16_t, 2>& pq) {
#if WEFT_AVX2
    auto sums = generate<2>([&](std::size_t half) {
        return Shorts(_mm256_maddubs_epi16(colours[half], Integers(std::bit_cast<std::int32_t>(abcd))));
    });
    return joined_sums<Bits>(weigh_pairs<0>(sums, pq), weigh_pairs<1>(sums, pq));
#else
    const std::array outer{static_cast<std::int16_t>(abcd[0] * pq[0]), static_cast<std::int16_t>(abcd[2] * pq[1])};
    const auto middle = static_cast<std::int16_t>(abcd[1] * pq[0] + abcd[3] * pq[1]);
    auto sums = generate_static<2>([&](auto half) WEFT_IN_LOOP {
        return add_weighted_shorts<half, false>(weigh_pairs<half>(paired(colours[0], colours[2]), outer), colours[1],
                                                colours[1], {middle});
    });
    return joined_sums<Bits>(sums[0], sums[1]);
#endif
}

WEFT_IN_LOOP inline ColourDifferences differences_of(const Colours& colours) {
#if WEFT_AVX2
    return generate<2>([&](std::size_t half) { return Shorts(_mm256_maddubs_epi16(colours[half], Shorts(-255))); });
#else
    return paired(colours[0] - colours[1], colours[2] - colours[1]);
#endif
}

/// The sum of each even pixel's and the next one's.
WEFT_IN_LOOP inline ColourDifferences neighbour_sums(const std::array<ColourDifferences, 2>& halves) {
    return generate<2>([&](std::size_t part) WEFT_IN_LOOP {
#if WEFT_NEON
        return Shorts(vpaddq_s16(halves[0][part], halves[1][part]));
#else
        Bytes first = as<std::uint8_t>(halves[part][0]);
        Bytes second = as<std::uint8_t>(halves[part][1]);
        return as<std::int16_t>(unzip<4, 0>(first, second)) + as<std::int16_t>(unzip<4, 1>(first, second));
#endif
    });
}

template <int Bits>
WEFT_IN_LOOP inline Shorts weigh_differences(const ColourDifferences& differences,
                                             const std::array<std::int16_t, 2>& weights) {
    return joined_sums<Bits>(weigh_pairs<0>(differences, weights), weigh_pairs<1>(differences, weights));
}

} // namespace weft::detail::inline WEFT_ISA::simd
