#pragma once

#include <weft/simd/shuffle.hpp>

#include <bit>

namespace weft::detail::inline WEFT_ISA::simd {

/// Riffles the first half of the registers' lanes with the second, Rounds times, in each segment. A round doubles
/// every lane's position modulo the lane count less one, which is all that transposing or interleaving needs.
template <std::size_t Size, std::size_t Rounds, std::size_t Count>
[[gnu::always_inline]] inline void riffle(Registers<Count>& rows) {
    repeat<Rounds>([&](std::size_t /*round*/) __attribute__((always_inline)) {
        Registers<Count> before = rows;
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
            // Segments hold one square each. Further squares take registers of their own, to be stored side by side.
            constexpr std::size_t registers = std::max<std::size_t>(Stacked / segments, 1);
            constexpr std::size_t second = Stacked == 1 ? 0 : (segments - 1) * columns;
            auto squares = generate<registers>([&](std::size_t square) {
                auto lanes = generate<columns>([&, first = square * segments * columns](std::size_t i) {
                    return Stacked == 1 ? load_low<16>(from(i))
                                        : load_segments(from(first + i), from(first + second + i));
                });
                riffle<Size, rounds>(lanes);
                return lanes;
            });
            repeat<columns>([&](std::size_t j) {
                if constexpr (registers == 2) {
                    store_pair(to(j), squares[0][j], squares[1][j]);
                } else {
                    Stacked == 1 ? store_piece<16, 0>(to(j), squares[0][j]) : store(to(j), squares[0][j]);
                }
            });
        }
    }
};

/// Writes 32 bytes of each row where there are registers enough.
template <std::size_t Size>
using WideTranspose = RegisterTranspose<Size, segment_bytes, Size >= 4 ? 2 : segments>;
/// For matrices too small for that.
template <std::size_t Size>
using NarrowTranspose = RegisterTranspose<Size, Size <= 2 ? 8 : segment_bytes, 1>;

} // namespace weft::detail::inline WEFT_ISA::simd
