#pragma once

#include <weft/core/mapping/slices.hpp>
#include <weft/engine/movement/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

struct Slicing {
    std::size_t axis;
    Index start;
    Index end;
    Index step;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        Piece<Rank> piece(extents);
        const Fault fault = take_slice(piece, axis, start, end, step);
        return {piece, fault};
    }
};

template <std::size_t Axes>
struct Cropping {
    Shape<Axes> corner;
    Shape<Axes> size;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        Piece<Rank> piece(extents);
        Fault fault;
        for (std::size_t axis = 0; axis < Axes && !fault; ++axis) {
            fault = take_slice(piece, axis, corner[axis], saturating_sum(corner[axis], size[axis]), 1);
        }
        return {piece, fault};
    }
};

struct Indexing {
    std::size_t axis;
    Index index;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        Piece<Rank> piece(extents);
        if (take_slice(piece, axis, index, saturating_sum(index, 1), 1)) {
            return Fault{"the index is {} on axis {}; wanted 0 to {}",
                         {index, static_cast<Index>(axis), extents[axis] - 1}};
        }
        remove_axis(piece, axis);
        return piece;
    }
};

template <std::size_t... Axes>
struct Reversing {
    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        Piece<Rank> piece(extents);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (const bool is_named = ((axis == Axes) || ...); is_named) {
                reverse_axis(piece, axis);
            }
        }
        return piece;
    }
};

template <DataLayout Layout, std::size_t Axes>
struct Turning {
    Turn how;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        return {turning(extents, x_axis_of(Layout, Axes), how).piece, check_assumed_layout(Layout, Axes, extents[0])};
    }
};

} // namespace weft::detail::inline WEFT_ISA

// Of a view these give a view of the same memory, writable if it is, and of any other expression an expression. A view
// made from bad arguments holds nothing: its status() says why, and so does any `assign` that meets it.
namespace weft::inline WEFT_ISA {

/// The indices of an axis from `start` to just before `end`, in steps. Going down, an `end` of -1 includes index 0.
/// Nothing is clamped, or counted from the other end.
template <std::size_t Axis, OfRank<Axis + 1> A>
auto slice(const A& a, Index start, Index end, Index step = 1) {
    return detail::selected<detail::facts<A>.rank>(detail::Slicing{Axis, start, end, step}, a);
}

/// The box of `extents` elements that starts at `corner`.
template <OfRank A>
auto crop(const A& a, const Extents<detail::facts<A>.rank>& corner, const Extents<detail::facts<A>.rank>& extents) {
    return detail::selected<detail::facts<A>.rank>(detail::Cropping<detail::facts<A>.rank>{corner, extents}, a);
}

/// One index of an axis, which goes away.
template <std::size_t Axis, OfRank<std::max<std::size_t>(Axis + 1, 2)> A>
auto at(const A& a, Index index) {
    return detail::selected<detail::facts<A>.rank - 1>(detail::Indexing{Axis, index}, a);
}

/// The listed axes run backwards. On an interleaved image, reverse<0> swaps R and B.
template <std::size_t... Axes, OfRank A>
    requires((Axes < detail::facts<A>.rank) && ...)
auto reverse(const A& a) {
    return detail::selected<detail::facts<A>.rank>(detail::Reversing<Axes...>{}, a);
}

/// Flips or rotates an image: {width, height} at rank 2, and {channels, width, height, ...} above unless Layout says
/// NCHW. Over 4 channels need it named.
template <DataLayout Layout = DataLayout::UNKNOWN, OfRank<2> A>
auto turn(const A& image, Turn how) {
    return detail::selected<detail::facts<A>.rank>(detail::Turning<Layout, detail::facts<A>.rank>{how}, image);
}

} // namespace weft::inline WEFT_ISA
