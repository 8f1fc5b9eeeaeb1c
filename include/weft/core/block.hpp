#pragma once

#include <weft/core/index.hpp>

namespace weft::detail {

/// Whether registers have lanes of this many bytes.
constexpr bool is_lane_size(Index size) { return size == 1 || size == 2 || size == 4 || size == 8; }

/// Also between separate buffers.
inline Index distance_between(const std::byte* from, const std::byte* to) {
    return static_cast<Index>(reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from));
}

/// The byte distances between neighbours in a two-dimensional array: `step` along a row and `pitch` between rows.
struct Spacing {
    Index step;
    Index pitch;
    friend constexpr bool operator==(const Spacing&, const Spacing&) = default;
};

/// A two-dimensional copy of elements of `size` bytes: the unit of work of the copy engine.
struct Block {
    std::byte* to;
    const std::byte* from;
    Index size;
    Index width;
    Index height;
    Spacing to_spacing;
    Spacing from_spacing;
    /// Whether to store past the caches where that pays.
    bool streaming = false;
    /// The same copy may be repeated at equal distances, which spares deciding again how to do it.
    Index layers = 1;
    Index to_layer_stride = 0;
    Index from_layer_stride = 0;
    /// If not null, each column's distance from `from`, in place of the source's step.
    const Index* columns = nullptr;

    constexpr const std::byte* column(Index x) const {
        return from + (columns == nullptr ? x * from_spacing.step : columns[x]);
    }

    constexpr void swap_axes() {
        std::swap(width, height);
        std::swap(to_spacing.step, to_spacing.pitch);
        std::swap(from_spacing.step, from_spacing.pitch);
    }

    /// Reads each row from its other end, which mirrors the copy.
    constexpr void flip_source_columns() {
        from += (width - 1) * from_spacing.step;
        from_spacing.step = -from_spacing.step;
    }

    /// Walks each row from its other end.
    constexpr void flip_columns() {
        to += (width - 1) * to_spacing.step;
        to_spacing.step = -to_spacing.step;
        flip_source_columns();
    }

    /// Starts from the last row.
    constexpr void flip_rows() {
        swap_axes();
        flip_columns();
        swap_axes();
    }
};

/// Copies one layer of a block, whose layout suits it.
using BlockLoop = void (*)(const Block&);
/// Copies any block, using the argument as scratch.
using BlockCopy = void (*)(Block&&);

/// The copy for elements of a size.
using BlockCopies = BlockCopy (*)(Index size);

} // namespace weft::detail
