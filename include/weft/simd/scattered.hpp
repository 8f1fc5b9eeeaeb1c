#pragma once

#include <weft/simd/floating.hpp>
#include <weft/simd/widening.hpp>

// Pixels between registers and places that are not side by side. In registers, three channels take the room of four.
namespace weft::detail::inline WEFT_ISA::simd {

using RowPair = std::array<const std::byte*, 2>;

#if WEFT_NEON
using Segment = uint8x16_t;
#else
using Segment = __m128i;
#endif

/// Size bytes into one lane. Lane 0 comes first, and starts the segment afresh.
template <std::size_t Size, int Lane>
WEFT_IN_LOOP inline void load_lane(Segment& segment, const std::byte* from) {
    if constexpr (Size == segment_bytes) {
        std::memcpy(&segment, from, Size);
    } else {
        using Number = std::conditional_t<Size == 2, std::uint16_t, std::conditional_t<Size == 4, float, double>>;
        using Lanes [[gnu::vector_size(segment_bytes)]] = Number;
        Number value;
        std::memcpy(&value, from, Size);
        Lanes lanes = Lane == 0 ? Lanes{} : reinterpret_cast<Lanes>(segment);
        lanes[Lane] = value;
        // Keeps the loads of two rows in turn, so that their offsets need not all stay in registers.
#if WEFT_NEON
        asm("" : "+w"(lanes));
#else
        asm("" : "+x"(lanes));
#endif
        segment = reinterpret_cast<Segment>(lanes);
    }
}

/// For each row, lane i of 2 to 16 bytes comes from offset(i). Plain loads beat AVX2's gathers on most processors.
template <std::size_t Size, class Offset>
WEFT_IN_LOOP inline Registers<2> load_scattered(RowPair rows, const Offset& offset) {
    constexpr std::size_t lanes = segment_bytes / Size;
    Segment parts[2][segments]{}; // NOLINT(modernize-avoid-c-arrays): a template would drop the type's attributes.
    repeat_static<lanes * segments>([&](auto i) WEFT_IN_LOOP {
        const Index place = offset(i);
        load_lane<Size, i % lanes>(parts[0][i / lanes], rows[0] + place);
        load_lane<Size, i % lanes>(parts[1][i / lanes], rows[1] + place);
    });
    return generate<2>([&](std::size_t row) WEFT_IN_LOOP -> Bytes {
#if WEFT_AVX2
        return _mm256_set_m128i(parts[row][1], parts[row][0]);
#else
        return parts[row][0];
#endif
    });
}

/// Which byte of a segment of pairs has this one of the pixels on the left (0) or right (1), each widened.
constexpr std::uint8_t byte_of_side(std::size_t byte, std::size_t size, std::size_t channels, std::size_t side) {
    const std::size_t room = std::bit_ceil(channels);
    const std::size_t lane = byte / (2 * size);
    const std::size_t element = lane / room * 2 * room + side * channels + lane % room;
    return byte % (2 * size) < size ? static_cast<std::uint8_t>(element * size + byte % size) : no_byte;
}

/// From pairs of pixels, each pair in the room of two, those on one side in lanes of twice the size.
template <class T, std::size_t Channels, std::size_t Side>
WEFT_IN_LOOP inline Register<Wider<T>> side_of_pairs(Bytes pairs) {
#if WEFT_NEON || WEFT_AVX2
    static constexpr auto indices =
        generate<segment_bytes>([](std::size_t k) { return byte_of_side(k, sizeof(T), Channels, Side); });
    return as<Wider<T>>(look_up(pairs, load_indices(indices)));
#else
    pairs = _mm_srli_si128(pairs.data, Side * Channels * sizeof(T));
    return widen<0>(as<T>(unzip<std::bit_ceil(Channels) * sizeof(T), 0>(pairs, pairs)));
#endif
}

/// The left pixels of pairs of bytes, and how far the right ones are above them, in 16-bit lanes and times 2^Bits.
template <std::size_t Channels, int Bits>
WEFT_IN_LOOP inline std::array<Register<std::int16_t>, 2> start_and_rise(Bytes pairs) {
    using Lanes = Register<std::int16_t>;
#if WEFT_AVX2
    static constexpr auto indices =
        generate<segment_bytes>([](std::size_t k) { return byte_of_side(k - k % 2, 1, Channels, k % 2); });
    pairs = Channels == 1 ? pairs : look_up(pairs, load_indices(indices));
    return {Lanes(_mm256_maddubs_epi16(pairs, Lanes(1 << Bits))),
            Lanes(_mm256_maddubs_epi16(pairs, Lanes((256 << Bits) + 256 - (1 << Bits))))};
#else
    Lanes left = shift_left(as<std::int16_t>(side_of_pairs<std::uint8_t, Channels, 0>(pairs)), Bits);
    return {left, shift_left(as<std::int16_t>(side_of_pairs<std::uint8_t, Channels, 1>(pairs)), Bits) - left};
#endif
}

/// For each of two rows, the pixels at offset(i) and those after them, as floats.
template <OneOf<std::uint16_t, float> T, std::size_t Channels, class Offset>
WEFT_IN_LOOP inline std::array<Floats, 4> load_neighbours(RowPair rows, const Offset& offset) {
    constexpr std::size_t room = std::bit_ceil(Channels) * sizeof(T);
    if constexpr (sizeof(T) == 2) {
        Registers<2> pairs = load_scattered<2 * room>(rows, offset);
        return generate_static<4>([&](auto k) WEFT_IN_LOOP {
            return to_float(as<std::int32_t>(side_of_pairs<T, Channels, k % 2>(pairs[k / 2])));
        });
    } else if constexpr (room == segment_bytes) {
        Registers<2> left = load_scattered<room>(rows, offset);
        Registers<2> right =
            load_scattered<room>({rows[0] + Channels * sizeof(T), rows[1] + Channels * sizeof(T)}, offset);
        return {as<float>(left[0]), as<float>(right[0]), as<float>(left[1]), as<float>(right[1])};
    } else {
        auto halves = generate<2>([&](std::size_t half) WEFT_IN_LOOP {
            constexpr std::size_t count = segment_bytes / (2 * room);
            return load_scattered<2 * room>(
                rows, [&](std::size_t i) WEFT_IN_LOOP { return offset((i / count * 2 + half) * count + i % count); });
        });
        return generate_static<4>(
            [&](auto k) WEFT_IN_LOOP { return as<float>(unzip<room, k % 2>(halves[0][k / 2], halves[1][k / 2])); });
    }
}

/// Writes three of each four elements of Size bytes. Unless it `is_last`, it may spoil the next four bytes.
template <std::size_t Size>
WEFT_IN_LOOP inline void store_three_of_four(std::byte* to, Bytes value, bool is_last) {
    if constexpr (Size < 4) {
#if WEFT_NEON || WEFT_AVX2
        static constexpr auto indices = generate<segment_bytes>(
            [](std::size_t k) { return static_cast<std::uint8_t>((k + k / (3 * Size) * Size) % segment_bytes); });
        value = look_up(value, load_indices(indices));
#else
        auto halves = vector_of(as<std::uint64_t>(value));
        halves = Size == 1 ? (halves & 0xFFFFFFU) | (halves >> 32 << 40 >> 16) : halves << 16 >> 16;
        value = _mm_or_si128(_mm_move_epi64(as<std::uint8_t>(halves)),
                             _mm_slli_si128(_mm_srli_si128(as<std::uint8_t>(halves).data, 8), 6));
#endif
    }
    repeat_static<segments>([&](auto segment) WEFT_IN_LOOP {
        if (is_last && segment + 1 == segments) {
            const std::uint32_t rest = vector_of(as<std::uint32_t>(value))[4 * segment + 2];
            store_piece<8, 2 * segment>(to + 12 * segment, value);
            std::memcpy(to + 12 * segment + 8, &rest, sizeof(rest));
        } else {
            store_piece<16, segment>(to + 12 * segment, value);
        }
    });
}

} // namespace weft::detail::inline WEFT_ISA::simd
