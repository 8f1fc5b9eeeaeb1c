#pragma once

#include <weft/core/planner.hpp>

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

} // namespace weft::detail
