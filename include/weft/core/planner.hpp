#pragma once

#include <weft/core/box.hpp>

namespace weft::detail {

/// A byte offset or stride for each operand of an operation. Outputs come first.
template <std::size_t Count>
using Offsets = std::array<Index, Count>;

/// The loops that walk Count operands together. Axis 0 is the innermost; axes from `rank` up have extent 1.
template <std::size_t Rank, std::size_t Count>
struct Loops {
    std::array<Index, Rank> extent = filled<Rank>(1);
    std::array<Offsets<Count>, Rank> stride{};
    /// Where the walk starts, from each operand's first element.
    Offsets<Count> origin{};
    std::size_t rank = Rank;

    friend constexpr bool operator==(const Loops&, const Loops&) = default;
};

/// The part of `loops` inside `box`.
template <std::size_t Rank, std::size_t Count>
constexpr Loops<Rank, Count> crop(Loops<Rank, Count> loops, const Box<Rank>& box) {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        loops.extent[axis] = box.extent(axis);
        for (std::size_t operand = 0; operand < Count; ++operand) {
            loops.origin[operand] += box.start[axis] * loops.stride[axis][operand];
        }
    }
    return loops;
}

/// Walks `axis` from its other end.
template <std::size_t Rank, std::size_t Count>
constexpr void flip_axis(Loops<Rank, Count>& loops, std::size_t axis) {
    for (std::size_t operand = 0; operand < Count; ++operand) {
        loops.origin[operand] += (loops.extent[axis] - 1) * loops.stride[axis][operand];
        loops.stride[axis][operand] = -loops.stride[axis][operand];
    }
}

/// Moves axis `from` to place `to`, keeping the order of the others.
template <std::size_t Rank, std::size_t Count>
[[gnu::noinline]] constexpr void move_axis(Loops<Rank, Count>& loops, std::size_t from, std::size_t to) {
    while (from != to) {
        const std::size_t next = from < to ? from + 1 : from - 1;
        std::swap(loops.extent[from], loops.extent[next]);
        std::swap(loops.stride[from], loops.stride[next]);
        from = next;
    }
}

/// Whether one step of `outer_stride` lands, in every operand, where `axis` ends.
template <std::size_t Rank, std::size_t Count>
constexpr bool continues(const Loops<Rank, Count>& loops, std::size_t axis, const Offsets<Count>& outer_stride) {
    for (std::size_t operand = 0; operand < Count; ++operand) {
        if (outer_stride[operand] != loops.stride[axis][operand] * loops.extent[axis]) {
            return false;
        }
    }
    return true;
}

/// The same elements in the fewest loops, in the order of operand 0's memory: drops unit axes, turns negative
/// strides round, sorts by stride and fuses neighbours. No extent may be 0.
template <std::size_t Rank, std::size_t Count>
constexpr Loops<Rank, Count> simplify(Loops<Rank, Count> loops) {
    Loops<Rank, Count> simple{.rank = 0};
    const auto output_stride = [&](std::size_t axis) { return magnitude_of(loops.stride[axis][0]); };
    for (const std::size_t axis : order_by<Rank>(loops.rank, output_stride)) {
        if (loops.extent[axis] == 1) {
            continue;
        }
        if (loops.stride[axis][0] < 0) {
            flip_axis(loops, axis);
        }
        if (simple.rank > 0 && continues(simple, simple.rank - 1, loops.stride[axis])) {
            simple.extent[simple.rank - 1] *= loops.extent[axis];
        } else {
            simple.extent[simple.rank] = loops.extent[axis];
            simple.stride[simple.rank++] = loops.stride[axis];
        }
    }
    simple.origin = loops.origin;
    return simple;
}

/// The axes in the order of one operand's memory. Those on which it stands still come last.
template <std::size_t Rank, std::size_t Count>
[[gnu::noinline]] constexpr std::array<std::size_t, Rank> memory_order(const Loops<Rank, Count>& loops,
                                                                       std::size_t operand) {
    return order_by<Rank>(loops.rank, [&](std::size_t axis) {
        const Index stride = magnitude_of(loops.stride[axis][operand]);
        return stride == 0 ? too_large : stride;
    });
}

} // namespace weft::detail
