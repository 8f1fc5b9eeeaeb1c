#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/core/mapping/piece.hpp>

namespace weft {

/// The elements to add on the two sides of an axis.
struct Margins {
    Index before = 0;
    Index after = 0;

    friend constexpr bool operator==(const Margins&, const Margins&) = default;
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
        slab.from = {};
        slab.to[axis] = start;
        slab.digits[axis][0].extent = extent;
        for (std::size_t below = 0; below < axis; ++below) {
            slab.to[below] -= margins[below].before;
            slab.digits[below][0].extent += margins[below].before + margins[below].after;
        }
        for (auto& digits : slab.digits) {
            digits[0].from_step = 0;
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

    /// A constant may surround a part of the source, which starts at `corner`.
    constexpr Padding(const std::array<Index, Rank>& inner, const std::array<Margins, Rank>& margins, PaddingMode mode,
                      const std::array<Index, Rank>& corner = {})
        : centre_(inner), margins_(margins), mode_(mode) {
        centre_.from = corner;
        for (std::size_t axis = 0; axis < Rank && !fault; ++axis) {
            const auto [before, after] = margins[axis];
            if (std::min(before, after) < 0) {
                fault = {"the padding is {} on axis {}; wanted 0 or more",
                         {std::min(before, after), static_cast<Index>(axis)}};
            } else if (std::max(before, after) > 0 && inner[axis] == 0 && mode != PaddingMode::CONSTANT) {
                fault = {"the padding is {} on axis {}, which has nothing to repeat; wanted 0, or a constant",
                         {std::max(before, after), static_cast<Index>(axis)}};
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
    /// `count` runs of `extent` elements in a margin, a run apart, from `distance` beyond the edge outwards.
    struct Copies {
        Index distance;
        Index extent;
        Index count;
        /// -1 for mirror images, 1 for plain copies, and 0 for the edge repeated.
        Index step;

        constexpr Index end() const { return distance + (2 * count - 1) * extent; }

        /// The source of a run's first element, on an axis of `length`.
        constexpr Index from(Index length, Index skipped, bool is_before) const {
            if (step == 0) {
                return is_before ? 0 : length - 1;
            }
            if (is_before) {
                return step < 0 ? skipped + extent - 1 : length - skipped - extent;
            }
            return step < 0 ? length - 1 - skipped : skipped;
        }
    };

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
        for_each_copy(before, length, [&](const Copies& copies) {
            mirror(placed(middle, axis, before - copies.end(), copies.from(length, skipped(), true), copies), axis,
                   visit);
        });
        mirror(middle, axis, visit);
        for_each_copy(after, length, [&](const Copies& copies) {
            mirror(
                placed(middle, axis, before + length + copies.distance, copies.from(length, skipped(), false), copies),
                axis, visit);
        });
    }

    /// Calls body(copies) for what fills a margin: mirror images and plain copies in turn, the last one cut short.
    template <class Body>
    constexpr void for_each_copy(Index margin, Index length, const Body& body) const {
        if (margin > 0 && (mode_ == PaddingMode::REPLICATE || length == 1)) {
            body(Copies{0, margin, 1, 0});
        } else if (margin > 0) {
            const Index period = length - skipped();
            const Index whole = margin / period;
            for (const Copies& copies : {Copies{0, period, (whole + 1) / 2, -1}, Copies{period, period, whole / 2, 1},
                                         Copies{whole * period, margin % period, 1, whole % 2 == 0 ? -1 : 1}}) {
                if (copies.extent > 0 && copies.count > 0) {
                    body(copies);
                }
            }
        }
    }

    static constexpr Piece<Rank> placed(Piece<Rank> image, std::size_t axis, Index to, Index from,
                                        const Copies& copies) {
        image.to[axis] = to;
        image.from[axis] = from;
        image.digits[axis][0] = {copies.extent, axis, copies.step};
        image.digits[axis][1] = {copies.count, axis, 0, 2 * copies.extent};
        return image;
    }

    Piece<Rank> centre_;
    std::array<Margins, Rank> margins_;
    PaddingMode mode_;
};

} // namespace detail
} // namespace weft
