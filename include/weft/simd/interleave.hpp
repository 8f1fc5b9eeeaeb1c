#pragma once

#include <weft/simd/transpose.hpp>

// Between one register for each of 2, 3 or 4 channels and the same elements interleaved in memory.
namespace weft::detail::inline WEFT_ISA::simd {

#if WEFT_NEON

template <std::size_t Size, std::size_t Channels>
struct Structures;

// The intrinsics carry size and channel count in their names, which no template can spell.
#define WEFT_STRUCTURES(bits, channels) \
    template <> \
    struct Structures<(bits) / 8, channels> { \
        using Lane = std::uint##bits##_t; \
        using Tuple = decltype(vld##channels##q_u##bits(nullptr)); \
        static Tuple load(const std::byte* from) { return vld##channels##q_u##bits(reinterpret_cast<const Lane*>(from)); } \
        static void store(std::byte* to, Tuple tuple) { vst##channels##q_u##bits(reinterpret_cast<Lane*>(to), tuple); } \
    }
#define WEFT_STRUCTURES_OF(bits) \
    WEFT_STRUCTURES(bits, 2); \
    WEFT_STRUCTURES(bits, 3); \
    WEFT_STRUCTURES(bits, 4)
WEFT_STRUCTURES_OF(8);
WEFT_STRUCTURES_OF(16);
WEFT_STRUCTURES_OF(32);
WEFT_STRUCTURES_OF(64);
#undef WEFT_STRUCTURES_OF
#undef WEFT_STRUCTURES

template <std::size_t Size, std::size_t Channels>
[[gnu::always_inline]] inline Registers<Channels> load_interleaved(const std::byte* from) {
    const auto tuple = Structures<Size, Channels>::load(from);
    return generate<Channels>([&](auto channel) { return as<std::uint8_t>(tuple.val[channel]); });
}

template <std::size_t Size, std::size_t Channels>
[[gnu::always_inline]] inline void store_interleaved(std::byte* to, const Registers<Channels>& channels) {
    [&]<std::size_t... Channel>(std::index_sequence<Channel...>) {
        Structures<Size, Channels>::store(to, {{as<Unsigned<Size>>(channels[Channel]).data...}});
    }(std::make_index_sequence<Channels>{});
}

#else

/// Undoes Rounds of riffle.
template <std::size_t Size, std::size_t Rounds, std::size_t Count>
[[gnu::always_inline]] inline Registers<Count> unriffle(const Registers<Count>& rows) {
    if constexpr (Rounds == 0) {
        return rows;
    } else {
        return unriffle<Size, Rounds - 1>(generate<Count>([&](auto i) __attribute__((always_inline)) {
            constexpr std::size_t first = 2 * i;
            const Bytes a = rows[first % Count];
            const Bytes b = rows[(first + 1) % Count];
            if constexpr (first + 1 == Count) {
                return zip<8, 0>(unzip<Size, 0>(a, a), unzip<Size, 1>(b, b));
            } else {
                return unzip<Size, first / Count>(a, b);
            }
        }));
    }
}

/// Three channels with byte shuffles. Three divides no lane count, so a channel's elements sit in different lanes of
/// the three registers: two blends collect them and one shuffle puts them in order.
template <std::size_t Size>
struct ThreeChannels {
    static constexpr std::size_t lanes = segment_bytes / Size;

    static constexpr std::size_t channel_at(std::size_t row, std::size_t lane) { return (row * lanes + lane) % 3; }

    template <std::size_t Row, std::size_t Channel>
    static constexpr std::size_t second_where_they_meet(std::size_t lane) {
        return channel_at(Row, lane) == Channel ? lanes + lane : lane;
    }

    template <std::size_t Channel>
    static constexpr std::size_t lane_of_pixel(std::size_t pixel) {
        return (3 * pixel + Channel) % lanes;
    }

    template <std::size_t Channel>
    static constexpr std::size_t pixel_of_lane(std::size_t lane) {
        std::size_t pixel = 0;
        while (lane_of_pixel<Channel>(pixel) != lane) {
            ++pixel;
        }
        return pixel;
    }

    [[gnu::always_inline]] static Registers<3> split(const Registers<3>& rows) {
        return generate<3>([&](auto channel) __attribute__((always_inline)) {
            const Bytes two = shuffle<Size, second_where_they_meet<1, channel>>(rows[0], rows[1]);
            const Bytes all = shuffle<Size, second_where_they_meet<2, channel>>(two, rows[2]);
            return shuffle<Size, lane_of_pixel<channel>>(all, all);
        });
    }

    [[gnu::always_inline]] static Registers<3> merge(const Registers<3>& channels) {
        const auto placed = generate<3>([&](auto channel) __attribute__((always_inline)) {
            return shuffle<Size, pixel_of_lane<channel>>(channels[channel], channels[channel]);
        });
        return generate<3>([&](auto row) __attribute__((always_inline)) {
            const Bytes two = shuffle<Size, second_where_they_meet<row, 1>>(placed[0], placed[1]);
            return shuffle<Size, second_where_they_meet<row, 2>>(two, placed[2]);
        });
    }
};

template <std::size_t Size, std::size_t Channels>
[[gnu::always_inline]] inline Registers<Channels> load_interleaved(const std::byte* from) {
    // Each segment gets a run of whole pixels, so that no shuffle has to cross segments.
    const auto rows = generate<Channels>([&](auto row) __attribute__((always_inline)) {
        return load_segments(generate<segments>([&](auto s) { return from + (s * Channels + row) * segment_bytes; }));
    });
    if constexpr (Channels != 3) {
        return unriffle<Size, Channels / 2>(rows);
    } else if constexpr (has_byte_lookup) {
        return ThreeChannels<Size>::split(rows);
    } else {
        return riffle<Size, std::countr_zero(segment_bytes / Size)>(rows);
    }
}

/// The registers in the order of memory.
template <std::size_t Size, std::size_t Channels>
[[gnu::always_inline]] inline Registers<Channels> interleave(const Registers<Channels>& channels) {
    Registers<Channels> rows;
    if constexpr (Channels != 3) {
        rows = riffle<Size, Channels / 2>(channels);
    } else if constexpr (has_byte_lookup) {
        rows = ThreeChannels<Size>::merge(channels);
    } else {
        rows = unriffle<Size, std::countr_zero(segment_bytes / Size)>(channels);
    }
#if WEFT_AVX2
    return generate<Channels>([&](auto i) __attribute__((always_inline)) -> Bytes {
        constexpr std::size_t low = 2 * i;
        constexpr std::size_t high = low + 1;
        constexpr int selector = 0x20 + low / Channels + high / Channels * 0x10;
        return _mm256_permute2x128_si256(rows[low % Channels].data, rows[high % Channels].data, selector);
    });
#else
    return rows;
#endif
}

template <std::size_t Size, std::size_t Channels>
[[gnu::always_inline]] inline void store_interleaved(std::byte* to, const Registers<Channels>& channels) {
    const auto rows = interleave<Size>(channels);
    unrolled<Channels>([&](auto row) { store(to + row * register_bytes, rows[row]); });
}

#endif

} // namespace weft::detail::inline WEFT_ISA::simd
