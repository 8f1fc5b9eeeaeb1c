#pragma once

#include <weft/core/index.hpp>

#include <utility>

namespace weft::detail {

inline constexpr std::size_t no_axis = SIZE_MAX;

/// Extents, strides or coordinates.
template <std::size_t Rank>
using Shape = std::array<Index, Rank>;

/// The coordinates from `start` to just before `end`: a window without steps, as the engines take it.
template <std::size_t Rank>
struct Box {
    Shape<Rank> start{};
    Shape<Rank> end{};

    constexpr Index extent(std::size_t axis) const { return end[axis] - start[axis]; }

    constexpr Shape<Rank> extents() const {
        Shape<Rank> lengths{};
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            lengths[axis] = extent(axis);
        }
        return lengths;
    }

    constexpr bool empty() const {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (end[axis] <= start[axis]) {
                return true;
            }
        }
        return false;
    }

    /// Saturates.
    constexpr Index count() const { return empty() ? 0 : element_count(extents()); }

    /// Whether no axis has a gap between the two.
    constexpr bool touches(const Box& other) const {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (end[axis] < other.start[axis] || other.end[axis] < start[axis]) {
                return false;
            }
        }
        return true;
    }

    constexpr Box with(std::size_t axis, Index first, Index past_last) const {
        Box changed = *this;
        changed.start[axis] = first;
        changed.end[axis] = past_last;
        return changed;
    }

    /// Part `number` of `total`, cut along `axis`.
    constexpr Box part(std::size_t axis, std::size_t number, std::size_t total) const {
        const auto boundary = [&](std::size_t k) {
            const auto [parts, before] = std::pair(static_cast<Index>(total), static_cast<Index>(k));
            return start[axis] + before * (extent(axis) / parts) + std::min(before, extent(axis) % parts);
        };
        return with(axis, boundary(number), boundary(number + 1));
    }

    /// The smallest box around both.
    friend constexpr Box operator|(Box a, const Box& b) {
        if (a.empty() || b.empty()) {
            return a.empty() ? b : a;
        }
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            a.start[axis] = std::min(a.start[axis], b.start[axis]);
            a.end[axis] = std::max(a.end[axis], b.end[axis]);
        }
        return a;
    }

    friend constexpr Box operator&(Box a, const Box& b) {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            a.start[axis] = std::max(a.start[axis], b.start[axis]);
            a.end[axis] = std::min(a.end[axis], b.end[axis]);
        }
        return a;
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};

template <std::size_t Rank>
constexpr Index offset_at(const Shape<Rank>& at, const Shape<Rank>& strides) {
    Index offset = 0;
    // Unrolled, the coordinates that a caller leaves at 0 cost nothing.
#pragma GCC unroll 8
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        offset += at[axis] * strides[axis];
    }
    return offset;
}

/// A tile of at most `capacity` elements that takes whole axes, from 0 up.
template <std::size_t Rank>
constexpr Shape<Rank> tile_for(const Shape<Rank>& extents, Index capacity) {
    Shape<Rank> tile{};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        tile[axis] = extents[axis] <= capacity ? extents[axis] : capacity - capacity % (capacity < 128 ? 1 : 32);
        capacity = tile[axis] == extents[axis] ? capacity / tile[axis] : 1;
    }
    return tile;
}

/// Calls body(part) for the tiles of a non-empty box: along `first_axis` first, then the axes after it, round to 0.
template <std::size_t Rank, class Body>
constexpr void for_each_part(const Box<Rank>& box, const Shape<Rank>& tile, const Body& body,
                             std::size_t first_axis = 0) {
    Box<Rank> part = box;
    const auto start_at = [&](std::size_t axis, Index start) {
        part.start[axis] = start;
        part.end[axis] = start + std::min(tile[axis], box.end[axis] - start);
    };
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        start_at(axis, box.start[axis]);
    }
    for (bool has_more = true; has_more;) {
        body(std::as_const(part));
        has_more = false;
        for (std::size_t turn = first_axis; turn < first_axis + Rank && !has_more; ++turn) {
            const std::size_t axis = turn < Rank ? turn : turn - Rank;
            has_more = part.end[axis] < box.end[axis];
            if (has_more || part.start[axis] > box.start[axis]) {
                start_at(axis, has_more ? part.end[axis] : box.start[axis]);
            }
        }
    }
}

/// The axis to cut into `parts`: `preferred` if it shares out evenly enough, else the outermost that does, else the
/// longest.
template <std::size_t Rank>
constexpr std::size_t axis_to_split(const Shape<Rank>& extents, std::size_t parts, std::size_t preferred = Rank - 1) {
    const auto shares_evenly = [&](std::size_t axis) {
        const auto steps = static_cast<std::size_t>(extents[axis]);
        return steps % parts == 0 || steps >= 2 * parts;
    };
    if (shares_evenly(preferred)) {
        return preferred;
    }
    std::size_t longest = preferred;
    for (std::size_t axis = Rank; axis-- > 0;) {
        if (shares_evenly(axis)) {
            return axis;
        }
        longest = extents[axis] > extents[longest] ? axis : longest;
    }
    return longest;
}

} // namespace weft::detail
