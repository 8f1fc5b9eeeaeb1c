#pragma once

#include <weft/core/planner.hpp>
#include <weft/core/prefetch.hpp>

namespace weft::detail {

/// Whether registers have lanes of this many bytes.
constexpr bool is_lane_size(Index size) { return size == 1 || size == 2 || size == 4 || size == 8; }

/// Also between separate buffers.
inline Index distance_between(const std::byte* from, const std::byte* to) {
    return static_cast<Index>(reinterpret_cast<std::uintptr_t>(to) - reinterpret_cast<std::uintptr_t>(from));
}

/// One side of a block: its first element, and the bytes to the next along a row, between rows and between layers.
template <class Byte>
struct BlockSide {
    Byte* first;
    Index step;
    Index pitch = 0;
    Index layer_stride = 0;

    constexpr Byte* at(Index x, Index y) const { return first + (x * step + y * pitch); }
    constexpr BlockSide from(Index x, Index y) const { return {at(x, y), step, pitch, layer_stride}; }
    /// The same rows of `width` elements, from their other end.
    constexpr BlockSide flipped(Index width) const { return {at(width - 1, 0), -step, pitch, layer_stride}; }
    constexpr operator BlockSide<const std::byte>() const
        requires std::same_as<Byte, std::byte>
    {
        return {first, step, pitch, layer_stride};
    }
};

/// An operand of the three innermost loops.
template <class Byte, std::size_t Rank, std::size_t Count>
constexpr BlockSide<Byte> side_of(const Loops<Rank, Count>& loops, std::size_t operand, Byte* first) {
    return {first, loops.stride[0][operand], loops.stride[1][operand], loops.stride[2][operand]};
}

/// A two-dimensional copy of elements of `size` bytes: the unit of work of the copy engine.
struct Block {
    BlockSide<std::byte> to;
    BlockSide<const std::byte> from;
    Index size;
    Index width;
    Index height = 1;
    /// The same copy may be repeated at equal distances, which spares deciding again how to do it.
    Index layers = 1;
    /// Whether to store past the caches where that pays.
    bool streaming = false;
    /// If not null, each column's distance from the source's first element, in place of its step.
    const Index* columns = nullptr;
    /// If not null, what a transpose fetches as it goes.
    ComingLines* coming = nullptr;

    constexpr Index column_offset(Index x) const { return columns == nullptr ? x * from.step : columns[x]; }

    constexpr void swap_axes() {
        std::swap(width, height);
        std::swap(to.step, to.pitch);
        std::swap(from.step, from.pitch);
    }

    /// Walks each row from its other end.
    constexpr void flip_columns() {
        to = to.flipped(width);
        from = from.flipped(width);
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
