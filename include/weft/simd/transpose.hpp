#pragma once

#include <weft/simd/shuffle.hpp>

#include <bit>

namespace weft::detail::inline WEFT_ISA::simd {

/// Riffles the first half of the registers' lanes with the second, Rounds times, in each segment. A round doubles
/// every lane's position modulo the lane count less one, which is all that transposing or interleaving needs.
template <std::size_t Size, std::size_t Rounds, std::size_t Count>
[[gnu::always_inline]] inline Registers<Count> riffle(const Registers<Count>& rows) {
    if constexpr (Rounds == 0) {
        return rows;
    } else {
        return riffle<Size, Rounds - 1>(generate<Count>([&](auto i) __attribute__((always_inline)) {
            constexpr std::size_t other = Count + i; // Counted in half registers.
            const Bytes partner = rows[other / 2];
            return zip<Size, i % 2>(rows[i / 2], other % 2 == i % 2 ? partner : zip<8, other % 2>(partner, partner));
        }));
    }
}

/// The shape of a transpose done in registers: it reads `rows` rows of `columns` elements.
template <std::size_t Size, std::size_t RowBytes, std::size_t Stacked>
struct RegisterTranspose {
    static constexpr std::size_t columns = RowBytes / Size;
    static constexpr std::size_t rows = columns * Stacked;

    /// `from(i)` is the address of row i, and `to(j)` where column j goes.
    template <class To, class From>
    [[gnu::always_inline]] static void run(To to, From from) {
        constexpr std::size_t rounds = std::countr_zero(columns);
        if constexpr (RowBytes == 8) {
            const auto pairs = generate<columns / 2>([&](auto i) __attribute__((always_inline)) {
                return zip<Size, 0>(load_low<8>(from(i)), load_low<8>(from(i + columns / 2)));
            });
            const auto result = riffle<Size, rounds - 1>(pairs);
            unrolled<columns>([&](auto j) __attribute__((always_inline)) { store_piece<8, j % 2>(to(j), result[j / 2]); });
        } else if constexpr (Stacked == segments) {
            const auto result = riffle<Size, rounds>(generate<columns>([&](auto i) __attribute__((always_inline)) {
                return load_segments(generate<segments>([&](auto s) { return from(s * columns + i); }));
            }));
            unrolled<columns>([&](auto j) __attribute__((always_inline)) { store(to(j), result[j]); });
        } else {
            const auto result = riffle<Size, rounds>(generate<columns>([&](auto i) { return load_low<16>(from(i)); }));
            unrolled<columns>([&](auto j) __attribute__((always_inline)) { store_piece<16, 0>(to(j), result[j]); });
        }
    }
};

/// Writes whole registers.
template <std::size_t Size>
using WideTranspose = RegisterTranspose<Size, segment_bytes, segments>;
/// For matrices down to 16 bytes a side.
template <std::size_t Size>
using SquareTranspose = RegisterTranspose<Size, segment_bytes, 1>;
/// For matrices down to 8 bytes a side, of elements smaller than that.
template <std::size_t Size>
using SmallTranspose = RegisterTranspose<Size, 8, 1>;

} // namespace weft::detail::inline WEFT_ISA::simd
