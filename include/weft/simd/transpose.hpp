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

/// One square of 16 bytes a side in each segment, from rows `first` and `second` on. `from(i)` is the address of row i.
template <std::size_t Size, class From>
WEFT_IN_LOOP inline auto transposed_squares(From from, std::size_t first, std::size_t second) {
    constexpr std::size_t side = segment_bytes / Size;
    auto lanes = generate<side>([&](std::size_t i) { return load_segments(from(first + i), from(second + i)); });
    riffle<Size, std::countr_zero(side)>(lanes);
    return lanes;
}

/// A transpose in registers. It reads `Read` bytes of each of its rows, and writes `Written` for each column: 8, 16
/// or 32.
template <std::size_t Size, std::size_t Written, std::size_t Read>
struct Transpose {
    static constexpr std::size_t rows = Written / Size;
    static constexpr std::size_t columns = Read / Size;

    /// `from(i)` is the address of row i, and `to(j)` where column j goes.
    template <class To, class From>
    WEFT_IN_LOOP static void run(To to, From from) {
        if constexpr (Written <= segment_bytes) {
            auto lanes = riffled<rows>(from, 0);
            constexpr std::size_t in_segment = segment_bytes / Written;
            repeat_static<std::max<std::size_t>(Read / segment_bytes, 1)>([&](auto segment) WEFT_IN_LOOP {
                repeat<std::min(columns, side) / in_segment>([&](std::size_t j) WEFT_IN_LOOP {
                    repeat_static<in_segment>([&](auto piece) WEFT_IN_LOOP {
                        store_piece<Written, segment * in_segment + piece>(to(segment * side + j * in_segment + piece),
                                                                           lanes[j]);
                    });
                });
            });
        } else if constexpr (Read == register_bytes) {
            auto upper = riffled<side>(from, 0);
            auto lower = riffled<side>(from, side);
            repeat_static<segments>([&](auto segment) WEFT_IN_LOOP {
                repeat<side>(
                    [&](std::size_t j) { store_segments<segment>(to(segment * side + j), upper[j], lower[j]); });
            });
        } else {
            static_assert(Read == segment_bytes);
            auto lanes = transposed_squares<Size>(from, 0, side);
            repeat<columns>([&](std::size_t j) { store(to(j), lanes[j]); });
        }
    }

private:
    static constexpr std::size_t side = segment_bytes / Size;

    /// The columns of Count rows, one after another in each segment.
    template <std::size_t Count, class From>
    WEFT_IN_LOOP static auto riffled(From from, std::size_t first) {
        constexpr std::size_t rounds = std::countr_zero(Count);
        if constexpr (Read == 8) {
            auto pairs = generate<Count / 2>([&](std::size_t i) {
                return zip<Size, 0>(load_low<8>(from(first + i)), load_low<8>(from(first + i + Count / 2)));
            });
            riffle<Size, rounds - 1>(pairs);
            return pairs;
        } else {
            auto lanes = generate<Count>([&](std::size_t i) {
                return pinned(Read == register_bytes ? load(from(first + i)) : load_low<16>(from(first + i)));
            });
            riffle<Size, rounds>(lanes);
            return lanes;
        }
    }
};

} // namespace weft::detail::inline WEFT_ISA::simd
