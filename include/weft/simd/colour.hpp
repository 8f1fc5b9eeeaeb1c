#pragma once

#include <weft/simd/weighted_sums.hpp>

// The fixed-point steps of colour conversions, which give the same bits on every instruction set.
namespace weft::detail::inline WEFT_ISA::simd {

/// floor((byte - 128) * weight / 128) + origin(), for a weight from 0 up. It wraps.
class ByteScale {
public:
    WEFT_IN_LOOP explicit ByteScale(std::int16_t weight) : weight_(weight) {}

    /// x86 multiplies unsigned bytes, so it leaves the 128 to a constant of the caller's.
    WEFT_IN_LOOP Shorts origin() const { return WEFT_NEON ? Shorts(0) : weight_; }

    /// Of the even (0) or odd (1) bytes.
    template <std::size_t Parity>
    WEFT_IN_LOOP Shorts of(Bytes bytes) const {
        Shorts pairs = as<std::int16_t>(WEFT_NEON ? bytes ^ Bytes(128) : bytes);
        Shorts raised = Parity == 0 ? shift_left(pairs, 8) : pairs & Shorts(-256);
#if WEFT_NEON
        return vqdmulhq_s16(raised, weight_);
#else
        return WEFT_X86(mulhi_epu16)(raised, weight_ + weight_);
#endif
    }

private:
    Shorts weight_;
};

/// Two halves of a zip over 2^Bits, rounded down and saturated.
template <int Bits>
WEFT_IN_LOOP inline Bytes joined_halves(Shorts low, Shorts high) {
#if WEFT_NEON
    return vqshrun_high_n_s16(vqshrun_n_s16(low, Bits), high, Bits);
#else
    return unzip_saturating<std::uint8_t>(shift_right(low, Bits), shift_right(high, Bits));
#endif
}

constexpr std::size_t alternating_halves(std::size_t lane) { return lane / 2 + lane % 2 * segment_bytes / 2; }

/// The same for the even and the odd bytes.
template <int Bits>
WEFT_IN_LOOP inline Bytes joined_parities(Shorts even, Shorts odd) {
#if WEFT_AVX2
    Bytes halves = joined_halves<Bits>(even, odd);
    return shuffle<1, alternating_halves>(halves, halves);
#elif WEFT_NEON
    const auto narrow = [](Shorts sums) { return vcombine_u8(vqshrun_n_s16(sums, Bits), vdup_n_u8(0)); };
    return vzip1q_u8(narrow(even), narrow(odd));
#else
    const auto narrow = [](Shorts sums) { return joined_halves<Bits>(sums, sums); };
    return zip<1, 0>(narrow(even), narrow(odd));
#endif
}

/// Exchanges each even byte with the next.
WEFT_IN_LOOP inline Bytes swapped_pairs(Bytes bytes) {
    if constexpr (has_byte_lookup) {
        return shuffle<1, [](std::size_t lane) { return lane ^ 1U; }>(bytes, bytes);
    } else {
        Halves pairs = as<std::uint16_t>(bytes);
        return as<std::uint8_t>(shift_left(pairs, 8) | shift_right(pairs, 8));
    }
}

/// Each even (0) or odd (1) byte twice.
template <std::size_t Parity>
WEFT_IN_LOOP inline Bytes repeated_parity(Bytes bytes) {
    if constexpr (has_byte_lookup) {
        return shuffle<1, [](std::size_t lane) { return lane / 2 * 2 + Parity; }>(bytes, bytes);
    } else {
        Halves low = shift_right(shift_left(as<std::uint16_t>(bytes), 8 - 8 * Parity), 8);
        return as<std::uint8_t>(low | shift_left(low, 8));
    }
}

/// Half a register from each address, alternating.
WEFT_IN_LOOP inline Bytes load_zipped(const std::byte* even, const std::byte* odd) {
    const auto spread = [](const std::byte* from) { return in_register_order(load_low<register_bytes / 2>(from)); };
    return zip<1, 0>(spread(even), spread(odd));
}

WEFT_IN_LOOP inline void store_unzipped(std::byte* even, std::byte* odd, Bytes pairs) {
#if WEFT_NEON
    store_piece<8, 0>(even, unzip<1, 0>(pairs, pairs));
    store_piece<8, 0>(odd, unzip<1, 1>(pairs, pairs));
#else
    Shorts both = as<std::int16_t>(pairs);
    Bytes halves = narrow_saturating<std::uint8_t>(both & Shorts(255), as<std::int16_t>(as<std::uint16_t>(pairs) >> 8));
    store_piece<register_bytes / 2, 0>(even, halves);
    store_piece<register_bytes / 2, 1>(odd, halves);
#endif
}

/// Three channels of as many pixels as Shorts has lanes, in the form that is cheapest to weigh. NEON has a register for
/// each channel. x86 multiplies pairs: it has the first two channels of each half of the pixels, then the third with 0.
using Colours = std::array<Shorts, WEFT_NEON ? 3 : 4>;

/// As many pixels as a register has bytes, as the two halves of a zip.
template <std::size_t Channels>
WEFT_IN_LOOP inline std::array<Colours, 2> load_colours(const std::byte* from) {
#if WEFT_AVX2
    return generate_static<2>([&](auto half) WEFT_IN_LOOP {
        return generate_static<4>([&](auto part) WEFT_IN_LOOP {
            // Four pixels for each segment. The last load starts early, so as not to pass the end.
            constexpr std::size_t wanted = (2 * half + part % 2) * 4 * Channels;
            constexpr std::size_t start = std::min(wanted, (Channels - 1) * segment_bytes);
            static constexpr auto indices = generate<segment_bytes>([](std::size_t lane) {
                const std::size_t channel = decltype(part)::value / 2 * 2 + lane % 4 / 2;
                const std::size_t byte = wanted - start + lane / 4 * Channels + channel;
                return lane % 2 == 1 || channel == 3 ? no_byte : static_cast<std::uint8_t>(byte);
            });
            Bytes pixels = load_segments(from + start, from + start + Channels * segment_bytes);
            return as<std::int16_t>(look_up(pixels, load_indices(indices)));
        });
    });
#else
    auto planes = load_interleaved<1, Channels>(from);
    return generate_static<2>([&](auto half) WEFT_IN_LOOP {
        Bytes zero(0);
#if WEFT_NEON
        return generate<3>([&](std::size_t channel) { return as<std::int16_t>(zip<1, half>(planes[channel], zero)); });
#else
        std::array pairs{zip<1, half>(planes[0], planes[1]), zip<1, half>(planes[2], zero)};
        return generate_static<4>([&](auto part) { return as<std::int16_t>(zip<1, part % 2>(pairs[part / 2], zero)); });
#endif
    });
#endif
}

/// The sum of each even pixel and the next.
WEFT_IN_LOOP inline Colours neighbour_sums(const std::array<Colours, 2>& halves) {
    return generate<std::tuple_size_v<Colours>>([&](std::size_t part) WEFT_IN_LOOP {
#if WEFT_NEON
        return Shorts(vpaddq_s16(halves[0][part], halves[1][part]));
#else
        Bytes first = as<std::uint8_t>(halves[part % 2][part / 2 * 2]);
        Bytes second = as<std::uint8_t>(halves[part % 2][part / 2 * 2 + 1]);
        return as<std::int16_t>(unzip<4, 0>(first, second)) + as<std::int16_t>(unzip<4, 1>(first, second));
#endif
    });
}

/// The weighted sum of the channels over 2^Bits, rounded down, which must fit, plus weights[3] with saturation.
template <int Bits>
WEFT_IN_LOOP inline Shorts weigh_colours(const Colours& colours, const std::array<std::int16_t, 4>& weights) {
#if WEFT_NEON
    const int16x4_t lanes = vld1_s16(weights.data());
    int32x4_t low = vmull_lane_s16(vget_low_s16(colours[0]), lanes, 0);
    int32x4_t high = vmull_high_lane_s16(colours[0], lanes, 0);
    low = vmlal_lane_s16(vmlal_lane_s16(low, vget_low_s16(colours[1]), lanes, 1), vget_low_s16(colours[2]), lanes, 2);
    high = vmlal_high_lane_s16(vmlal_high_lane_s16(high, colours[1], lanes, 1), colours[2], lanes, 2);
    Shorts sums = vshrn_high_n_s32(vshrn_n_s32(low, Bits), high, Bits);
#else
    const auto sum = [&](std::size_t half) {
        Integers first = WEFT_X86(madd_epi16)(colours[half], load_repeated<std::int32_t>(weights.data()));
        Integers third = WEFT_X86(madd_epi16)(colours[2 + half], load_repeated<std::int32_t>(&weights[2]));
        return shift_right(first + third, Bits);
    };
    Shorts sums = unzip_saturating<std::int16_t>(sum(0), sum(1));
#endif
    return add(sums, Shorts(weights[3]));
}

WEFT_IN_LOOP inline Bytes mean_rounded_down(Bytes a, Bytes b) {
#if WEFT_NEON
    return vhaddq_u8(a, b);
#else
    return rounded_average(a, b) - ((a ^ b) & Bytes(1));
#endif
}

/// floor((a + b + c + d + 2) / 4), with no wider lanes.
template <class T>
WEFT_IN_LOOP inline Register<T> mean_of_four(Register<T> a, Register<T> b, Register<T> c, Register<T> d) {
    Register<T> first = rounded_average(a, b);
    Register<T> second = rounded_average(c, d);
    // It is one too high where a half was rounded up at both steps.
    return rounded_average(first, second) - (((a ^ b) | (c ^ d)) & (first ^ second) & Register<T>(1));
}

} // namespace weft::detail::inline WEFT_ISA::simd
