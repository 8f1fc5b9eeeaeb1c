#pragma once

#include <weft/simd/widening.hpp>

// Pixels between registers and places that are not side by side. In registers, three channels take the room of four.
namespace weft::detail::inline WEFT_ISA::simd {

template <std::size_t Size, class Address, std::size_t... I>
WEFT_IN_LOOP inline Bytes load_lanes(const Address& address, std::index_sequence<I...> /*lanes*/) {
    const auto lane = [&](std::size_t i) WEFT_IN_LOOP {
        Unsigned<Size> value;
        std::memcpy(&value, address(i), Size);
        return value;
    };
    return as<std::uint8_t>(typename VectorOf<Unsigned<Size>>::type{lane(I)...});
}

/// Lane i, of 2 to 16 bytes, comes from address(i). Plain loads beat AVX2's gathers on most processors.
template <std::size_t Size, class Address>
WEFT_IN_LOOP inline Bytes load_scattered(const Address& address) {
    if constexpr (Size == segment_bytes) {
        return load_segments(address(0), address(segments - 1));
    } else {
        return load_lanes<Size>(address, std::make_index_sequence<register_bytes / Size>{});
    }
}

template <std::size_t Size, std::size_t Channels, std::size_t Side>
inline constexpr std::array<std::uint8_t, segment_bytes> neighbour_indices = [] {
    constexpr std::size_t room = std::bit_ceil(Channels);
    std::array<std::uint8_t, segment_bytes> indices{};
    for (std::size_t k = 0; k < indices.size(); ++k) {
        const std::size_t lane = k / (2 * Size);
        const std::size_t element = lane / room * 2 * room + Side * Channels + lane % room;
        indices[k] = k % (2 * Size) < Size ? static_cast<std::uint8_t>(element * Size + k % Size) : no_byte;
    }
    return indices;
}();

/// The pixels at address(i), and those after them: integers in lanes of twice their size, or floats. With three channels
/// it also reads part of a third pixel.
template <class T, std::size_t Channels, class Address>
WEFT_IN_LOOP inline Registers<2> load_neighbours(const Address& address) {
    constexpr std::size_t size = sizeof(T);
    constexpr std::size_t room = std::bit_ceil(Channels) * size;
    if constexpr (std::same_as<T, float> && room == segment_bytes) {
        return {load_scattered<room>(address),
                load_scattered<room>([&](std::size_t i) WEFT_IN_LOOP { return address(i) + Channels * size; })};
    } else if constexpr (std::same_as<T, float>) {
        Registers<2> pairs = generate<2>([&](std::size_t half) WEFT_IN_LOOP {
            constexpr std::size_t count = segment_bytes / (2 * room);
            return load_scattered<2 * room>(
                [&](std::size_t i) WEFT_IN_LOOP { return address((i / count * 2 + half) * count + i % count); });
        });
        return {unzip<room, 0>(pairs[0], pairs[1]), unzip<room, 1>(pairs[0], pairs[1])};
    } else if constexpr (Channels == 1) {
        auto pairs = as<Wider<T>>(load_scattered<2 * size>(address));
        return {as<std::uint8_t>(pairs & Register<Wider<T>>(std::numeric_limits<T>::max())),
                as<std::uint8_t>(shift_right(pairs, 8 * size))};
    } else {
#if WEFT_NEON || WEFT_AVX2
        Bytes pairs = load_scattered<2 * room>(address);
        return {look_up(pairs, load_indices(neighbour_indices<size, Channels, 0>)),
                look_up(pairs, load_indices(neighbour_indices<size, Channels, 1>))};
#else
        return generate<2>([&](std::size_t side) WEFT_IN_LOOP {
            constexpr std::size_t count = segment_bytes / (2 * room);
            Bytes pixels = load_scattered<room>(
                [&](std::size_t i) WEFT_IN_LOOP { return address(i % count) + side * Channels * size; });
            return zip<size, 0>(pixels, Bytes(0));
        });
#endif
    }
}

template <std::size_t Size>
inline constexpr std::array<std::uint8_t, segment_bytes> three_of_four_indices = [] {
    std::array<std::uint8_t, segment_bytes> indices{};
    for (std::size_t k = 0; k < 12; ++k) {
        indices[k] = static_cast<std::uint8_t>(k + k / (3 * Size) * Size);
    }
    return indices;
}();

/// Writes three of each four elements of Size bytes. Unless it `is_last`, it may spoil the next four bytes.
template <std::size_t Size>
WEFT_IN_LOOP inline void store_three_of_four(std::byte* to, Bytes value, bool is_last) {
    if constexpr (Size < 4) {
#if WEFT_NEON || WEFT_AVX2
        value = look_up(value, load_indices(three_of_four_indices<Size>));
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
