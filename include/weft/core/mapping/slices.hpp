#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/core/mapping/piece.hpp>

// Mappings with one digit on each axis, which a view can express; and tiling.
namespace weft::detail {

/// Keeps the indices from `start` up or down to just before `end`.
template <std::size_t Rank>
constexpr Fault take_slice(Piece<Rank>& piece, std::size_t axis, Index start, Index end, Index step) {
    PieceLoop& digit = piece.digits[axis][0];
    if (step == 0) {
        return {"the slice's step is 0 on axis {}; wanted any other", {static_cast<Index>(axis)}};
    }
    if (step > 0 ? start < 0 || start > end || end > digit.extent : end < -1 || end > start || start >= digit.extent) {
        return {step > 0 ? "the slice goes from {} up to {}; wanted 0 <= start <= end <= {}"
                         : "the slice goes from {} down to {}; wanted -1 <= end <= start < {}",
                {start, end, digit.extent}};
    }
    digit.extent = divide_rounding_up(magnitude_of(end - start), magnitude_of(step));
    piece.from[digit.from_axis] += digit.extent > 0 ? start * digit.from_step : 0;
    digit.from_step *= digit.extent > 1 ? step : 1;
    return {};
}

template <std::size_t Rank>
constexpr void reverse_axis(Piece<Rank>& piece, std::size_t axis) {
    take_slice(piece, axis, std::max<Index>(piece.digits[axis][0].extent, 0) - 1, -1, -1);
}

/// Drops an axis of extent 1. Those above it move down.
template <std::size_t Rank>
constexpr void remove_axis(Piece<Rank>& piece, std::size_t axis) {
    std::rotate(piece.digits.begin() + axis, piece.digits.begin() + axis + 1, piece.digits.end());
}

/// For an image on axes `x` and x + 1.
template <std::size_t Rank>
constexpr OnePiece<Rank> turning(const std::array<Index, Rank>& extents, std::size_t x, Turn turn) {
    Piece<Rank> piece(extents);
    if (turn == Turn::clockwise || turn == Turn::counterclockwise) {
        std::swap(piece.digits[x], piece.digits[x + 1]);
    }
    if (turn == Turn::flip_horizontal || turn == Turn::half || turn == Turn::clockwise) {
        reverse_axis(piece, x);
    }
    if (turn == Turn::flip_vertical || turn == Turn::half || turn == Turn::counterclockwise) {
        reverse_axis(piece, x + 1);
    }
    return piece;
}

template <std::size_t Rank>
constexpr OnePiece<Rank> tiling(const std::array<Index, Rank>& extents, const std::array<Index, Rank>& multiples) {
    Piece<Rank> piece;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        if (multiples[axis] < 1) {
            return Fault{"multiples has {} for axis {}; wanted 1 or more", {multiples[axis], static_cast<Index>(axis)}};
        }
        piece.split(axis, {{extents[axis], axis}, {multiples[axis], axis, 0}});
    }
    return piece;
}

} // namespace weft::detail
