#pragma once

#include <weft/simd/transpose.hpp>

// Between one register for each of 2, 3 or 4 channels and the same elements interleaved in memory.
namespace weft::detail::inline WEFT_ISA::simd {

#if WEFT_NEON

template <std::size_t Size, std::size_t Channels>
struct Structures;

// The intrinsics carry size and channel count in their names, which no template can spell.
#define WEFT_STRUCTURES(bits, lanes, channels) \
    template <> \
    struct Structures<(bits) / 8, channels> { \
        using Lane = std::uint##bits##_t; \
        using Tuple = uint##bits##x##lanes##x##channels##_t; \
        static Tuple load(const std::byte* from) { \
            return vld##channels##q_u##bits(reinterpret_cast<const Lane*>(from)); \
        } \
        static void store(std::byte* to, Tuple tuple) { \
            vst##channels##q_u##bits(reinterpret_cast<Lane*>(to), tuple); \
        } \
    }
#define WEFT_STRUCTURES_OF(bits, lanes) \
    WEFT_STRUCTURES(bits, lanes, 2); \
    WEFT_STRUCTURES(bits, lanes, 3); \
    WEFT_STRUCTURES(bits, lanes, 4)
WEFT_STRUCTURES_OF(8, 16);
WEFT_STRUCTURES_OF(16, 8);
WEFT_STRUCTURES_OF(32, 4);
WEFT_STRUCTURES_OF(64, 2);
#undef WEFT_STRUCTURES_OF
#undef WEFT_STRUCTURES

template <std::size_t Size, std::size_t Channels>
WEFT_IN_LOOP inline Registers<Channels> load_interleaved(const std::byte* from) {
    auto tuple = Structures<Size, Channels>::load(from);
    return generate<Channels>([&](std::size_t channel) { return as<std::uint8_t>(tuple.val[channel]); });
}

template <std::size_t Size, bool Streaming = false, std::size_t Channels>
WEFT_IN_LOOP inline void store_interleaved(std::byte* to, const Registers<Channels>& channels) {
    [&]<std::size_t... Channel>(std::index_sequence<Channel...>) {
        Structures<Size, Channels>::store(to, {{as<Unsigned<Size>>(channels[Channel]).data...}});
    }(std::make_index_sequence<Channels>{});
}

#else

/// Undoes Rounds of riffle.
template <std::size_t Size, std::size_t Rounds, std::size_t Count>
WEFT_IN_LOOP inline void unriffle(Registers<Count>& rows) {
    repeat<Rounds>([&](std::size_t /*round*/) WEFT_IN_LOOP {
        Registers<Count> before = rows;
        if constexpr (Count % 2 == 0) {
            repeat<Count / 2>([&](std::size_t i) {
                rows[i] = unzip<Size, 0>(before[2 * i], before[2 * i + 1]);
                rows[Count / 2 + i] = unzip<Size, 1>(before[2 * i], before[2 * i + 1]);
            });
        } else {
            static_assert(Count == 3);
            rows = {unzip<Size, 0>(before[0], before[1]),
                    zip<8, 0>(unzip<Size, 0>(before[2], before[2]), unzip<Size, 1>(before[0], before[0])),
                    unzip<Size, 1>(before[1], before[2])};
        }
    });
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

    WEFT_IN_LOOP static Registers<3> split(const Registers<3>& rows) {
        return generate_static<3>([&](auto channel) WEFT_IN_LOOP {
            const Bytes two = shuffle<Size, second_where_they_meet<1, channel>>(rows[0], rows[1]);
            const Bytes all = shuffle<Size, second_where_they_meet<2, channel>>(two, rows[2]);
            return shuffle<Size, lane_of_pixel<channel>>(all, all);
        });
    }

    WEFT_IN_LOOP static Registers<3> merge(const Registers<3>& channels) {
        auto placed = generate_static<3>([&](auto channel) WEFT_IN_LOOP {
            return shuffle<Size, pixel_of_lane<channel>>(channels[channel], channels[channel]);
        });
        return generate_static<3>([&](auto row) WEFT_IN_LOOP {
            const Bytes two = shuffle<Size, second_where_they_meet<row, 1>>(placed[0], placed[1]);
            return shuffle<Size, second_where_they_meet<row, 2>>(two, placed[2]);
        });
    }
};

template <std::size_t Size, std::size_t Channels>
WEFT_IN_LOOP inline Registers<Channels> load_interleaved(const std::byte* from) {
    // Each segment gets a run of whole pixels, so that no shuffle has to cross segments.
    auto rows = generate<Channels>([&](std::size_t row) {
        return load_segments(from + row * segment_bytes, from + (row + (segments - 1) * Channels) * segment_bytes);
    });
    if constexpr (Channels != 3) {
        unriffle<Size, Channels / 2>(rows);
    } else if constexpr (has_byte_lookup) {
        rows = ThreeChannels<Size>::split(rows);
    } else {
        riffle<Size, std::countr_zero(segment_bytes / Size)>(rows);
    }
    return rows;
}

template <std::size_t Size, bool Streaming = false, std::size_t Channels>
WEFT_IN_LOOP inline void store_interleaved(std::byte* to, Registers<Channels> rows) {
    if constexpr (Channels != 3) {
        riffle<Size, Channels / 2>(rows);
    } else if constexpr (has_byte_lookup) {
        rows = ThreeChannels<Size>::merge(rows);
    } else {
        unriffle<Size, std::countr_zero(segment_bytes / Size)>(rows);
    }
    repeat_static<Channels>([&](auto i) WEFT_IN_LOOP {
#if WEFT_AVX2
        // In memory, the first segments of all the rows come before the second ones.
        constexpr std::size_t low = 2 * i;
        constexpr std::size_t high = low + 1;
        constexpr int selector = 0x20 + low / Channels + high / Channels * 0x10;
        const Bytes joined = _mm256_permute2x128_si256(rows[low % Channels].data, rows[high % Channels].data, selector);
#else
        const Bytes joined = rows[i];
#endif
        Streaming ? stream(to + i * register_bytes, joined) : store(to + i * register_bytes, joined);
    });
}

#endif

} // namespace weft::detail::inline WEFT_ISA::simd
