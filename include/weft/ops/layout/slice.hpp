#pragma once

#include <weft/core/mapping/slices.hpp>
#include <weft/core/view.hpp>

#include <tuple>

namespace weft::detail {

/// The view that a piece with one digit on each axis makes of `view`, on its lowest NewRank axes.
template <std::size_t NewRank, class T, std::size_t Rank>
View<T, NewRank> view_through(const View<T, Rank>& view, const Piece<Rank>& piece, const Fault& fault = {}) {
    if (view.fault() || fault) {
        return View<T, NewRank>(view.fault() ? view.fault() : fault);
    }
    Extents<NewRank> extents;
    ByteStrides<NewRank> strides;
    for (std::size_t axis = 0; axis < NewRank; ++axis) {
        const Digit& digit = piece.digits[axis][0];
        extents[axis] = digit.extent;
        strides[axis] = wrapping_product(digit.from_step, view.byte_strides()[digit.from_axis]);
    }
    const auto first = [&](auto... at) { return view.data() == nullptr ? nullptr : &view(at...); };
    return {std::apply(first, piece.from), extents, strides};
}

} // namespace weft::detail

// Views of the same memory, writable if their source is. One made from bad arguments holds nothing: its status() says
// why, and so does any `assign` that meets it.
namespace weft {

/// The indices of an axis from `start` to just before `end`, in steps. Going down, an `end` of -1 includes index 0.
/// Nothing is clamped, or counted from the other end.
template <std::size_t Axis, class T, std::size_t Rank>
    requires(Axis < Rank)
View<T, Rank> slice(const View<T, Rank>& view, Index start, Index end, Index step = 1) {
    detail::Piece<Rank> piece(view.extents());
    const detail::Fault fault = detail::take_slice(piece, Axis, start, end, step);
    return detail::view_through<Rank>(view, piece, fault);
}

/// The box of `extents` elements that starts at `corner`.
template <class T, std::size_t Rank>
View<T, Rank> crop(const View<T, Rank>& view, const std::type_identity_t<Extents<Rank>>& corner,
                   const std::type_identity_t<Extents<Rank>>& extents) {
    detail::Piece<Rank> piece(view.extents());
    detail::Fault fault;
    for (std::size_t axis = 0; axis < Rank && !fault; ++axis) {
        fault = detail::take_slice(piece, axis, corner[axis], detail::saturating_sum(corner[axis], extents[axis]), 1);
    }
    return detail::view_through<Rank>(view, piece, fault);
}

/// One index of an axis, which goes away.
template <std::size_t Axis, class T, std::size_t Rank>
    requires(Axis < Rank && Rank > 1)
View<T, Rank - 1> at(const View<T, Rank>& view, Index index) {
    detail::Piece<Rank> piece(view.extents());
    if (!view.fault() && detail::take_slice(piece, Axis, index, detail::saturating_sum(index, 1), 1)) {
        return View<T, Rank - 1>({"the index is {} on axis {}; wanted 0 to {}", {index, Axis, view.extent(Axis) - 1}});
    }
    detail::remove_axis(piece, Axis);
    return detail::view_through<Rank - 1>(view, piece);
}

/// The listed axes run backwards. On an interleaved image, reverse<0> swaps R and B.
template <std::size_t... Axes, class T, std::size_t Rank>
    requires((Axes < Rank) && ...)
View<T, Rank> reverse(const View<T, Rank>& view) {
    detail::Piece<Rank> piece(view.extents());
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        if (const bool is_named = ((axis == Axes) || ...); is_named) {
            detail::reverse_axis(piece, axis);
        }
    }
    return detail::view_through<Rank>(view, piece);
}

/// Flips or rotates an image: {width, height} at rank 2, and {channels, width, height, ...} above unless Layout says
/// NCHW. Over 4 channels need it named.
template <DataLayout Layout = DataLayout::UNKNOWN, class T, std::size_t Rank>
    requires(Rank >= 2)
View<T, Rank> turn(const View<T, Rank>& image, Turn how) {
    return detail::view_through<Rank>(
        image, detail::turning<Rank>(image.extents(), detail::x_axis_of(Layout, Rank), how).piece,
        detail::check_assumed_layout(Layout, Rank, image.extent(0)));
}

} // namespace weft
