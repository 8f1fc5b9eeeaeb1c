#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/core/mapping/piece.hpp>

namespace weft {

/// The elements to add on the two sides of an axis.
struct Margins {
    Index before = 0;
    Index after = 0;
};

namespace detail {

/// The source that holds a padding's constant.
inline constexpr std::size_t constant_source = 1;

/// Visits `inner`, which has one digit on each axis, and fills for the rest of a box around it. They come in the order
/// of the output's memory.
template <std::size_t Rank, class Visit>
constexpr void surround(const Piece<Rank>& inner, const std::array<Margins, Rank>& margins, const Visit& visit) {
    const auto fill = [&](std::size_t axis, Index start, Index extent) {
        Piece<Rank> slab = inner;
        slab.source = constant_source;
        slab.to[axis] = start;
        slab.digits[axis][0].extent = extent;
        for (std::size_t below = 0; below < axis; ++below) {
            slab.to[below] -= margins[below].before;
            slab.digits[below][0].extent += margins[below].before + margins[below].after;
        }
        visit(slab);
    };
    for (std::size_t axis = Rank; axis-- > 0;) {
        if (margins[axis].before > 0) {
            fill(axis, inner.to[axis] - margins[axis].before, margins[axis].before);
        }
    }
    visit(inner);
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        if (margins[axis].after > 0) {
            fill(axis, inner.to[axis] + inner.digits[axis][0].extent, margins[axis].after);
        }
    }
}

template <std::size_t Rank>
class Padding {
public:
    static constexpr bool thin_pieces = true;

    constexpr Padding(const std::array<Index, Rank>& inner, const std::array<Margins, Rank>& margins, PaddingMode mode)
        : centre_(inner), margins_(margins), mode_(mode) {
        for (std::size_t axis = 0; axis < Rank && !fault; ++axis) {
            const auto [before, after] = margins[axis];
            const bool has_no_limit =
                mode == PaddingMode::CONSTANT || (mode == PaddingMode::REPLICATE && inner[axis] > 0);
            const Index most = has_no_limit ? too_large : std::max<Index>(inner[axis] - skipped(), 0);
            if (std::min(before, after) < 0) {
                fault = {"the padding is {} on axis {}; wanted 0 or more",
                         {std::min(before, after), static_cast<Index>(axis)}};
            } else if (std::max(before, after) > most) {
                fault = {"the padding is {} on axis {}; wanted at most the {} that can be mirrored",
                         {std::max(before, after), static_cast<Index>(axis), most}};
            }
            centre_.to[axis] = before;
            extents[axis] = saturating_sum(inner[axis], saturating_sum(before, after));
        }
    }

    template <class Visit>
    constexpr void for_each_piece(const Visit& visit) const {
        if (mode_ == PaddingMode::CONSTANT) {
            surround(centre_, margins_, visit);
        } else {
            mirror(centre_, Rank, visit);
        }
    }

    std::array<Index, Rank> extents{};
    Fault fault;

private:
    /// A reflection does not repeat the edge.
    constexpr Index skipped() const { return mode_ == PaddingMode::REFLECT ? 1 : 0; }

    /// Visits `middle` and its mirror images on the lowest `axes` axes.
    template <class Visit>
    constexpr void mirror(const Piece<Rank>& middle, std::size_t axes, const Visit& visit) const {
        if (axes == 0) {
            visit(middle);
            return;
        }
        const std::size_t axis = axes - 1;
        const auto [before, after] = margins_[axis];
        const Index length = middle.digits[axis][0].extent;
        const auto side = [&](Index start, Index extent, Index from) {
            if (extent > 0) {
                Piece<Rank> image = middle;
                image.to[axis] = start;
                image.from[axis] = from;
                image.digits[axis][0] = {extent, axis, mode_ == PaddingMode::REPLICATE ? 0 : -1};
                mirror(image, axis, visit);
            }
        };
        side(0, before, mode_ == PaddingMode::REPLICATE ? 0 : before - 1 + skipped());
        mirror(middle, axis, visit);
        side(before + length, after, length - 1 - skipped());
    }

    Piece<Rank> centre_;
    std::array<Margins, Rank> margins_;
    PaddingMode mode_;
};

} // namespace detail
} // namespace weft
