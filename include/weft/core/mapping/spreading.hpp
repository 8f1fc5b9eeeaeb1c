#pragma once

#include <weft/core/mapping/padding.hpp>

namespace weft::detail {

/// Sets elements `steps` apart, inside margins. A constant fills the rest.
template <std::size_t Rank>
class Spreading {
public:
    static constexpr bool thin_pieces = true;

    constexpr Spreading(const Shape<Rank>& given, const Shape<Rank>& steps,
                        const std::array<Margins, Rank>& margins = {})
        : source_(given), steps_(steps), margins_(margins) {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (steps[axis] < 1) {
                fault = {"the step is {} on axis {}; wanted 1 or more", {steps[axis], static_cast<Index>(axis)}};
            } else if (given[axis] > 0) {
                spread_[axis] = saturating_sum(saturating_product(given[axis] - 1, steps[axis]), 1);
            }
            extents[axis] = saturating_sum(spread_[axis], saturating_sum(margins[axis].before, margins[axis].after));
        }
    }

    template <class Visit>
    constexpr void for_each_piece(const Visit& visit) const {
        Piece<Rank> inner(spread_);
        std::ranges::transform(margins_, inner.to.begin(), &Margins::before);
        surround(inner, margins_, [&](const Piece<Rank>& piece) {
            piece.source == constant_source ? visit(piece) : spread(piece, visit);
        });
    }

    Shape<Rank> extents{};
    Fault fault;

private:
    /// Visits the gaps of each axis, from the outermost in. The innermost gaps follow as many of the elements, so that
    /// the two are written as one interleave.
    template <class Visit>
    constexpr void spread(Piece<Rank> elements, const Visit& visit) const {
        const auto has_gaps = [&](std::size_t axis) { return steps_[axis] > 1 && source_[axis] > 1; };
        std::size_t innermost = 0;
        while (innermost < Rank && !has_gaps(innermost)) {
            ++innermost;
        }
        for (std::size_t axis = Rank; axis-- > innermost;) {
            if (!has_gaps(axis)) {
                continue;
            }
            Piece<Rank> gaps = elements;
            gaps.source = constant_source;
            gaps.digits[axis] = {PieceLoop{steps_[axis] - 1, axis, 0},
                                 PieceLoop{source_[axis] - 1, axis, 0, steps_[axis]}};
            ++gaps.to[axis];
            for (auto& digits : gaps.digits) {
                digits[0].from_step = 0;
            }
            const Index last = axis == innermost ? source_[axis] - 1 : source_[axis];
            elements.digits[axis][0] = {last, axis, 1, steps_[axis]};
            if (axis == innermost) {
                visit(elements);
                elements.digits[axis][0].extent = 1;
                elements.from[axis] = last;
                elements.to[axis] += last * steps_[axis];
            }
            visit(gaps);
        }
        visit(elements);
    }

    Shape<Rank> source_;
    Shape<Rank> steps_;
    Shape<Rank> spread_{};
    std::array<Margins, Rank> margins_;
};

} // namespace weft::detail
