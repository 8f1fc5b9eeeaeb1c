#pragma once

#include <weft/simd/shuffle.hpp>

#include <bit>

namespace weft::detail::inline WEFT_ISA::simd {

/// Riffles the first half of the registers' lanes with the second, Rounds times, in each segment. A round doubles
/// every lane's position modulo the lane count less one, which is all that transposing or interleaving needs.
template <std::size_t Size, std::size_t Rounds, std::size_t Count>
[[gnu::always_inline]] inline void riffle(Registers<Count>& rows) {
    repeat<Rounds>([&](std::size_t /*round*/) __attribute__((always_inline)) {
        const Registers<Count> before = rows;
        if constexpr (Count % 2 == 0) {
            repeat<Count / 2>([&](std::size_t i) {
                rows[2 * i] = zip<Size, 0>(before[i], before[Count / 2 + i]);
                rows[2 * i + 1] = zip<Size, 1>(before[i], before[Count / 2 + i]);
            });
        } else {
            // The second half starts in the middle of a register.
            static_assert(Count == 3);
            rows = {zip<Size, 0>(before[0], zip<8, 1>(before[1], before[1])),
                    zip<Size, 1>(before[0], zip<8, 0>(before[2], before[2])),
                    zip<Size, 0>(before[1], zip<8, 1>(before[2], before[2]))};
        }
    });
}

/// A transpose done in registers. It reads `rows` rows of RowBytes, which are `columns` elements.
template <std::size_t Size, std::size_t RowBytes, std::size_t Stacked>
struct RegisterTranspose {
    static constexpr std::size_t columns = RowBytes / Size;
    static constexpr std::size_t rows = columns * Stacked;

    /// `from(i)` is the address of row i, and `to(j)` where column j goes.
    template <class To, class From>
    [[gnu::always_inline]] static void run(To to, From from) {
        constexpr std::size_t rounds = std::countr_zero(columns);
        if constexpr (RowBytes == 8) {
            auto pairs = generate<columns / 2>(
                [&](std::size_t i) { return zip<Size, 0>(load_low<8>(from(i)), load_low<8>(from(i + columns / 2))); });
            riffle<Size, rounds - 1>(pairs);
            repeat<columns / 2>([&](std::size_t j) {
                store_piece<8, 0>(to(2 * j), pairs[j]);
                store_piece<8, 1>(to(2 * j + 1), pairs[j]);
            });
        } else {
            auto lanes = generate<columns>([&](std::size_t i) {
                return Stacked == 1 ? load_low<16>(from(i)) : load_segments(from(i), from(i + rows - columns));
            });
            riffle<Size, rounds>(lanes);
            repeat<columns>(
                [&](std::size_t j) { Stacked == 1 ? store_piece<16, 0>(to(j), lanes[j]) : store(to(j), lanes[j]); });
        }
    }
};

/// Writes whole registers.
template <std::size_t Size>
using WideTranspose = RegisterTranspose<Size, segment_bytes, segments>;
/// For matrices too small for that.
template <std::size_t Size>
using NarrowTranspose = RegisterTranspose<Size, Size <= 2 ? 8 : segment_bytes, 1>;

} // namespace weft::detail::inline WEFT_ISA::simd
