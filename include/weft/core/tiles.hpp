#pragma once

#include <weft/core/loop_nest.hpp>

// Cuts windows into tiles, for the engines that work in coordinates.
namespace weft::detail {

inline constexpr std::size_t no_axis = SIZE_MAX;

/// A tile of at most `capacity` elements that takes whole axes in `order`, but first some rows of `tall_axis`.
template <std::size_t Rank>
constexpr std::array<Index, Rank> tile_for(const std::array<Index, Rank>& extents,
                                           const std::array<std::size_t, Rank>& order, Index capacity,
                                           std::size_t tall_axis) {
    std::array<Index, Rank> tile{};
    Index reserved = tall_axis == no_axis ? 1 : std::min<Index>(extents[tall_axis], 16);
    for (const std::size_t axis : order) {
        reserved = axis == tall_axis ? 1 : reserved;
        const Index room = capacity / reserved;
        tile[axis] = extents[axis] <= room ? extents[axis] : std::max<Index>(room - room % (room < 128 ? 1 : 32), 1);
        capacity /= tile[axis];
    }
    return tile;
}

/// Calls body(part) for the tiles of a non-empty box, axis 0 first.
template <std::size_t Rank, class Body>
constexpr void for_each_part(const BasicWindow<Rank>& box, const std::array<Index, Rank>& tile, const Body& body) {
    const std::array<Index, Rank> extents = box.extents();
    std::array<Index, Rank> at{};
    do {
        BasicWindow<Rank> part;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            const Index start = box[axis].start() + at[axis];
            part.set(axis, {start, start + std::min(tile[axis], extents[axis] - at[axis])});
        }
        body(std::as_const(part));
    } while (advance(at, extents, tile));
}

} // namespace weft::detail
