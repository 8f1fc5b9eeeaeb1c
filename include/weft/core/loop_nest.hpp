#pragma once

#include <weft/core/planner.hpp>
#include <weft/core/unroll.hpp>

namespace weft::detail {

/// How a nest cuts each axis.
template <std::size_t Rank>
struct Tiling {
    std::array<Index, Rank> extent = filled<Rank>(1);
    /// A last tile shorter than this reaches back over its neighbour. Above 1, the work must be safe to repeat.
    std::array<Index, Rank> least = filled<Rank>(1);
};

template <std::size_t Level, std::size_t Rank, std::size_t Count, class Body>
constexpr void nest(const std::array<Index, Rank>& extent, const std::array<Offsets<Count>, Rank>& stride,
                    const Tiling<Rank>& tiling, const Offsets<Count>& origin, std::array<Index, Rank>& tile,
                    Body& body) {
    if constexpr (Level == 0) {
        body(origin, tile);
    } else {
        constexpr std::size_t axis = Level - 1;
        const Index end = extent[axis];
        const Index step = tiling.extent[axis];
        const Index latest_start = end - tiling.least[axis];
        for (Index next = 0; next < end; next += step) {
            const Index start = std::min(next, latest_start);
            tile[axis] = std::min(step, end - start);
            Offsets<Count> corner = origin;
            for (std::size_t operand = 0; operand < Count; ++operand) {
                corner[operand] += start * stride[axis][operand];
            }
            nest<axis>(extent, stride, tiling, corner, tile, body);
        }
    }
}

/// Generates one loop for each axis and calls body(offsets of the tile's corner, the tile's extents).
/// `tiling.least` may exceed neither the extents nor the tile's.
template <std::size_t Rank, std::size_t Count, class Body>
constexpr void for_each_tile(const std::array<Index, Rank>& extent, const std::array<Offsets<Count>, Rank>& stride,
                             const Offsets<Count>& origin, const Tiling<Rank>& tiling, Body body) {
    std::array<Index, Rank> tile{};
    nest<Rank>(extent, stride, tiling, origin, tile, body);
}

template <std::size_t Rank, std::size_t Count, class Body>
constexpr void for_each_tile(const Loops<Rank, Count>& loops, const Tiling<Rank>& tiling, Body body) {
    for_each_tile(loops.extent, loops.stride, loops.origin, tiling, body);
}

/// Calls body(start) for pieces of `piece` that cover [0, length), which is no shorter. The last one overlaps its
/// neighbour, so work that may be repeated needs no tail.
template <class Body>
WEFT_IN_LOOP inline void cover(Index length, Index piece, Body body) {
    const Index last = length - piece;
    for (Index start = 0;; start = std::min(start + piece, last)) {
        body(start);
        if (start == last) {
            return;
        }
    }
}

/// Steps `at` to the next tile of a box, axis 0 first, and says whether there was one. For outer loops, where small
/// code matters more than a generated nest's speed.
template <std::size_t Rank>
constexpr bool advance(std::array<Index, Rank>& at, const std::array<Index, Rank>& extents,
                       const std::array<Index, Rank>& tile) {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        at[axis] += tile[axis];
        if (at[axis] < extents[axis]) {
            return true;
        }
        at[axis] = 0;
    }
    return false;
}

template <std::size_t Rank, std::size_t Count>
constexpr Offsets<Count> offsets_at(const Loops<Rank, Count>& loops, const std::array<Index, Rank>& at) {
    Offsets<Count> offsets = loops.origin;
    for (std::size_t axis = 0; axis < loops.rank; ++axis) {
        for (std::size_t operand = 0; operand < Count; ++operand) {
            offsets[operand] += at[axis] * loops.stride[axis][operand];
        }
    }
    return offsets;
}

/// Calls body(the innermost Rank loops) for each step of the others.
template <std::size_t Rank, std::size_t Many, std::size_t Count, class Body>
constexpr void for_each_of_rank(const Loops<Many, Count>& loops, const Body& body) {
    Loops<Rank, Count> inner;
    auto tile = filled<Many>(1);
    for (std::size_t axis = 0; axis < std::min(Rank, Many); ++axis) {
        tile[axis] = inner.extent[axis] = loops.extent[axis];
        inner.stride[axis] = loops.stride[axis];
    }
    std::array<Index, Many> at{};
    do {
        inner.origin = offsets_at(loops, at);
        body(std::as_const(inner));
    } while (advance(at, loops.extent, tile));
}

} // namespace weft::detail
