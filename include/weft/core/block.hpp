#pragma once

#include <weft/core/index.hpp>

namespace weft::detail {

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

    constexpr void swap_axes() {
        std::swap(width, height);
        std::swap(to_spacing.step, to_spacing.pitch);
        std::swap(from_spacing.step, from_spacing.pitch);
    }

    /// Walks each row from its other end.
    constexpr void flip_columns() {
        to += (width - 1) * to_spacing.step;
        from += (width - 1) * from_spacing.step;
        to_spacing.step = -to_spacing.step;
        from_spacing.step = -from_spacing.step;
    }

    /// Starts from the last row.
    constexpr void flip_rows() {
        swap_axes();
        flip_columns();
        swap_axes();
    }
};

using BlockCopy = void (*)(const Block&);

} // namespace weft::detail
