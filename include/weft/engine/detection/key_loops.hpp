#pragma once

#include <weft/engine/detection/keys.hpp>
#include <weft/simd/convert.hpp>
#include <weft/simd/lane_bits.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr std::size_t key_lanes = simd::Integers::size;
inline constexpr std::size_t registers_in_block = key_block / key_lanes;

WEFT_IN_LOOP inline simd::Integers load_keys(const Key* first, std::size_t number = 0) {
    return simd::load<Key>(reinterpret_cast<const std::byte*>(first + number * key_lanes));
}

WEFT_IN_LOOP inline void store_keys(Key* first, std::size_t number, simd::Integers keys) {
    simd::store(reinterpret_cast<std::byte*>(first + number * key_lanes), keys);
}

/// `bits` are those of T, widened with their sign if it has one.
template <class T>
WEFT_IN_LOOP inline simd::Integers keys_of_bits(simd::Integers bits, KeyOrder order) {
    using simd::Integers;
    if constexpr (std::integral<T>) {
        return bits ^ Integers(std::same_as<T, std::uint32_t> ? order.flip ^ lowest_key : order.flip);
    } else {
        constexpr Key infinity = std::same_as<T, Float16> ? 0x7C00 : 0x7F800000 >> (32 - 8 * sizeof(T));
        Integers magnitude = bits & Integers(INT32_MAX >> (32 - 8 * sizeof(T)));
        Integers sign = simd::shift_right(bits, 31);
        return simd::blend(simd::less(Integers(infinity), magnitude), Integers(order.of_nan),
                           ((magnitude ^ sign) - sign) ^ Integers(order.flip));
    }
}

/// A KeyLoop.
template <class T>
[[gnu::flatten]] void make_keys(const std::byte* from, Index count, Key* keys, KeyOrder order) {
    using Bits = std::conditional_t<std::is_unsigned_v<T> && sizeof(T) < 4, T, Signed<sizeof(T)>>;
    constexpr Index size = sizeof(T);
    const auto make_block = [order](const std::byte* values, Key* to) WEFT_IN_LOOP {
        auto bits = convert<Key>(load_batch<Bits, key_block>(values));
        repeat<registers_in_block>([&](std::size_t k)
                                       WEFT_IN_LOOP { store_keys(to, k, keys_of_bits<T>(bits.registers[k], order)); });
    };
    if (count >= key_block) {
        std::fill_n(keys + (count - 1) / key_block * key_block, key_block, lowest_key);
        for (Index first = 0; first < count - key_block; first += key_block) {
            make_block(from + first * size, keys + first);
        }
        make_block(from + (count - key_block) * size, keys + count - key_block);
    } else if (count > 0) {
        std::array<std::byte, key_block * size> few{};
        std::copy_n(from, count * size, few.begin());
        make_block(few.data(), keys);
        std::fill(keys + count, keys + key_block, lowest_key);
    }
}

template <class = void>
[[gnu::flatten]] void raise_maxima(const Key* keys, Index count, Key* maxima, Index groups) {
    // A few rows at a time, so that neither the maxima's stores nor the rows' distance limit it.
    constexpr Index rows = 8;
    for (Index top = 0; top < count; top += rows * groups) {
        const Index end = std::min(top + rows * groups, count);
        for (Index x = 0; x < groups; x += key_block) {
            auto best = generate<registers_in_block>([&](std::size_t k) { return load_keys(maxima + x, k); });
            for (Index first = top + x; first < end; first += groups) {
                repeat<registers_in_block>(
                    [&](std::size_t k) { best[k] = simd::maximum(best[k], load_keys(keys + first, k)); });
            }
            repeat<registers_in_block>([&](std::size_t k) { store_keys(maxima + x, k, best[k]); });
        }
    }
}

template <class = void>
[[gnu::flatten]] Index collect_keys(const Key* keys, Index count, Key least, Index enough, Ranked* found) {
    constexpr std::uint32_t all = (1U << key_block) - 1;
    const Key stricter = least == INT32_MAX ? least : least + 1;
    simd::Integers bound(least);
    Index length = 0;
    for (Index first = 0; first < count; first += key_block) {
        std::uint32_t bits = all ^ simd::lane_bits(generate<registers_in_block>(
                                       [&](std::size_t k) { return simd::less(load_keys(keys + first, k), bound); }));
        if (bits == 0) {
            continue;
        }
        for (bits &= all >> std::max<Index>(first + key_block - count, 0); bits != 0; bits &= bits - 1) {
            const Index index = first + std::countr_zero(bits);
            found[length++] = {keys[index], static_cast<std::int32_t>(index)};
        }
        bound = length >= enough ? simd::Integers(stricter) : bound;
    }
    return length;
}

template <class = void>
[[gnu::flatten]] Index count_keys_above(const Key* keys, Index count, Key bound) {
    simd::Integers total(0);
    for (Index first = 0; first < count; first += key_block) {
        repeat<registers_in_block>(
            [&](std::size_t k) { total -= simd::less(simd::Integers(bound), load_keys(keys + first, k)); });
    }
    Index sum = 0;
    repeat<key_lanes>([&](std::size_t lane) { sum += simd::vector_of(total)[lane]; });
    return sum;
}

template <class = void>
[[gnu::flatten]] void rank_keys(const Key* keys, Index count, std::int32_t* ranks) {
    using simd::Integers;
    constexpr Index lanes = key_lanes;
    static constexpr std::array<Key, 8> places{0, 1, 2, 3, 4, 5, 6, 7};
    for (Index first = 0; first < count; first += lanes) {
        Integers own = load_keys(keys + first);
        Integers rank(static_cast<Key>(first));
        Index other = 0;
        for (; other < first; ++other) {
            rank += simd::less(Integers(keys[other]), own);
        }
        for (Integers later = load_keys(places.data()); other < std::min(first + lanes, count);
             ++other, later -= Integers(1)) {
            Integers key(keys[other]);
            rank -= simd::less(own, key) | (simd::equal(own, key) & simd::less(Integers(0), later));
        }
        for (; other < count; ++other) {
            rank -= simd::less(own, Integers(keys[other]));
        }
        store_keys(ranks + first, 0, rank);
    }
}

template <class Void = void>
inline constexpr SelectionLoops selection_loops{raise_maxima<Void>, collect_keys<Void>, count_keys_above<Void>,
                                                rank_keys<Void>};

} // namespace weft::detail::inline WEFT_ISA
