#pragma once

#include <weft/simd/shuffle.hpp>

#include <bit>

namespace weft::detail::inline WEFT_ISA::simd {

/// Riffles the first half of the registers' lanes with the second, Rounds times, in each segment. A round doubles
/// every lane's position modulo the lane count less one, which is all that transposing or interleaving needs.
template <std::size_t Size, std::size_t Rounds, std::size_t Count>
WEFT_IN_LOOP inline void riffle(Registers<Count>& rows) {
    repeat<Rounds>([&](std::size_t /*round*/) WEFT_IN_LOOP {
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

// Transposes in registers. Each reads `rows` rows of `columns` elements: `from(i)` is the address of row i, and `to(j)`
// where column j goes.

/// One square of 16 bytes a side in each segment, from rows `first` and `second` on.
template <std::size_t Size, class From>
WEFT_IN_LOOP inline auto transposed_squares(From from, std::size_t first, std::size_t second) {
    constexpr std::size_t side = segment_bytes / Size;
    auto lanes = generate<side>([&](std::size_t i) { return load_segments(from(first + i), from(second + i)); });
    riffle<Size, std::countr_zero(side)>(lanes);
    return lanes;
}

/// Writes 32 bytes of each row where there are registers enough.
template <std::size_t Size>
struct WideTranspose {
    static constexpr std::size_t columns = segment_bytes / Size;
    static constexpr std::size_t rows = columns * (Size >= 4 ? 2 : segments);

    template <class To, class From>
    WEFT_IN_LOOP static void run(To to, From from, std::size_t /*extra_rows*/) {
        auto lanes = transposed_squares<Size>(from, 0, rows - columns);
        if constexpr (rows > columns * segments) {
            auto more = transposed_squares<Size>(from, columns, columns);
            repeat<columns>([&](std::size_t j) { store_pair(to(j), lanes[j], more[j]); });
        } else {
            repeat<columns>([&](std::size_t j) { store(to(j), lanes[j]); });
        }
    }
};

/// Down to 16 bytes a side. A second segment takes a square `extra_rows` further on, which overlaps the first.
template <std::size_t Size>
struct SquareTranspose {
    static constexpr std::size_t columns = segment_bytes / Size;
    static constexpr std::size_t rows = columns;

    template <class To, class From>
    WEFT_IN_LOOP static void run(To to, From from, std::size_t extra_rows) {
        auto lanes = transposed_squares<Size>(from, 0, extra_rows);
        repeat<columns>([&](std::size_t j) {
            store_piece<segment_bytes, 0>(to(j), lanes[j]);
            if constexpr (segments > 1) {
                store_piece<segment_bytes, 1>(to(j) + extra_rows * Size, lanes[j]);
            }
        });
    }
};

/// Down to 8 bytes a side.
template <std::size_t Size>
struct NarrowTranspose {
    static constexpr std::size_t columns = 8 / Size;
    static constexpr std::size_t rows = columns;

    template <class To, class From>
    WEFT_IN_LOOP static void run(To to, From from, std::size_t /*extra_rows*/) {
        auto pairs = generate<rows / 2>(
            [&](std::size_t i) { return zip<Size, 0>(load_low<8>(from(i)), load_low<8>(from(i + rows / 2))); });
        riffle<Size, std::countr_zero(rows) - 1>(pairs);
        repeat<columns / 2>([&](std::size_t j) {
            store_piece<8, 0>(to(2 * j), pairs[j]);
            store_piece<8, 1>(to(2 * j + 1), pairs[j]);
        });
    }
};

} // namespace weft::detail::inline WEFT_ISA::simd
