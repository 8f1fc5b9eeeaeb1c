#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/loop_nest.hpp>

#include <span>

// A data-movement operation is a *mapping*: it has the `extents` of its output, a `fault`, and `for_each_piece`, which
// lists strided copies that together write each element of the output once. Mappings know shapes, not memory.
namespace weft::detail {

/// One loop of a copy, along one of the output's axes.
struct PieceLoop {
    Index extent = 1;
    /// The source's axis that it walks, and how far each time.
    std::size_t from_axis = 0;
    Index from_step = 1;
    Index to_step = 1;

    friend constexpr bool operator==(const PieceLoop&, const PieceLoop&) = default;
};

/// A strided copy. Each of the output's axes is split into digits, the fastest first, as a number is.
template <std::size_t Rank, std::size_t Depth = 3>
struct Piece {
    /// No mapping has more loops.
    static constexpr std::size_t most_loops = 2 * Rank + 1;

    /// All of a source, unchanged.
    constexpr explicit Piece(const std::array<Index, Rank>& extents = filled<Rank>(1)) {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            digits[axis][0] = {extents[axis], axis};
        }
    }

    /// Gives an axis digits that leave no gap; their `to_step` is set here.
    constexpr void split(std::size_t axis, std::span<const PieceLoop> parts) {
        digits[axis] = {};
        Index step = 1;
        for (std::size_t level = 0; level < parts.size(); ++level) {
            digits[axis][level] = {parts[level].extent, parts[level].from_axis, parts[level].from_step, step};
            step = saturating_product(step, parts[level].extent);
        }
    }
    constexpr void split(std::size_t axis, std::initializer_list<PieceLoop> parts) { split(axis, std::span(parts)); }

    /// For a piece that leaves no gap.
    constexpr std::array<Index, Rank> extents() const {
        std::array<Index, Rank> lengths = filled<Rank>(1);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            for (const PieceLoop& digit : digits[axis]) {
                lengths[axis] = saturating_product(lengths[axis], digit.extent);
            }
        }
        return lengths;
    }

    /// Which of the operation's sources it reads, and which output it writes.
    std::size_t source = 0;
    std::size_t output = 0;
    /// The coordinates of its first element on each side.
    std::array<Index, Rank> to{};
    std::array<Index, Rank> from{};
    std::array<std::array<PieceLoop, Depth>, Rank> digits{};
};

/// The mapping of one piece that leaves no gap.
template <std::size_t Rank>
struct OnePiece {
    constexpr OnePiece(const Piece<Rank>& whole, const Fault& reason = {})
        : piece(whole), extents(whole.extents()), fault(reason) {}
    constexpr OnePiece(const Fault& reason) : fault(reason) {}

    template <class Visit>
    constexpr void for_each_piece(const Visit& visit) const {
        visit(piece);
    }

    Piece<Rank> piece;
    std::array<Index, Rank> extents{};
    Fault fault;
};

/// Cuts a piece to a window. Where the window cuts a block, that takes several boxes.
template <std::size_t Rank, std::size_t Depth, class Visit>
class PieceCutter {
public:
    constexpr PieceCutter(const Piece<Rank, Depth>& piece, const Box<Rank>& window, const Visit& visit)
        : piece_(piece), window_(window), visit_(visit) {}

    /// Cuts the lowest `levels` digits of `axis`, then the axes after it.
    constexpr void cut(std::size_t axis = 0, std::size_t levels = Depth) {
        if (axis == Rank) {
            visit_(std::as_const(piece_));
            return;
        }
        const Index low = window_.start[axis] - piece_.to[axis];
        const Index high = window_.end[axis] - piece_.to[axis];
        if (low <= 0 && reach(axis, levels) < high) {
            cut(axis + 1);
        } else if (levels > 0) {
            cut_digit(axis, levels - 1, low, high);
        }
    }

private:
    /// How far along the axis its lowest digits go.
    constexpr Index reach(std::size_t axis, std::size_t levels) const {
        Index last = 0;
        for (const PieceLoop& digit : std::span(piece_.digits[axis]).first(levels)) {
            last += (digit.extent - 1) * digit.to_step;
        }
        return last;
    }

    constexpr void cut_digit(std::size_t axis, std::size_t level, Index low, Index high) {
        PieceLoop& digit = piece_.digits[axis][level];
        const Index extent = digit.extent;
        const Index block = reach(axis, level);
        const auto first_from = [&](Index place) {
            return std::min(divide_rounding_up(std::max<Index>(place, 0), digit.to_step), extent);
        };
        const Index end_of_whole_blocks = first_from(high - block);
        for (Index value = first_from(low - block); value < first_from(high); value += digit.extent) {
            digit.extent = value >= first_from(low) && value < end_of_whole_blocks ? end_of_whole_blocks - value : 1;
            piece_.to[axis] += value * digit.to_step;
            piece_.from[digit.from_axis] += value * digit.from_step;
            cut(axis, level);
            piece_.to[axis] -= value * digit.to_step;
            piece_.from[digit.from_axis] -= value * digit.from_step;
        }
        digit.extent = extent;
    }

    Piece<Rank, Depth> piece_;
    const Box<Rank>& window_;
    const Visit& visit_;
};

/// Calls visit(box) for the non-empty pieces that make up the part of `piece` inside `window`.
template <std::size_t Rank, std::size_t Depth, class Visit>
constexpr void for_each_box(const Piece<Rank, Depth>& piece, const Box<Rank>& window, const Visit& visit) {
    // Most pieces of a mapping miss a band, and are not worth copying for the cutter.
    bool is_met = !window.empty();
    for (std::size_t axis = 0; axis < Rank && is_met; ++axis) {
        Index end = piece.to[axis] + 1;
        for (const PieceLoop& digit : piece.digits[axis]) {
            is_met = is_met && digit.extent > 0;
            end += (digit.extent - 1) * digit.to_step;
        }
        is_met = is_met && piece.to[axis] < window.end[axis] && end > window.start[axis];
    }
    if (is_met) {
        PieceCutter(piece, window, visit).cut();
    }
}

/// A piece's loops over an output, and over operands that share the source's coordinates. `strides` lists the output's
/// first.
template <std::size_t Rank, std::size_t Depth, std::size_t Count>
constexpr auto loops_of(const Piece<Rank, Depth>& piece, const std::array<std::array<Index, Rank>, Count>& strides) {
    Loops<Piece<Rank>::most_loops, Count> loops{.rank = 0};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        for (std::size_t k = 0; k < Count; ++k) {
            loops.origin[k] += (k == 0 ? piece.to : piece.from)[axis] * strides[k][axis];
        }
        for (const PieceLoop& digit : piece.digits[axis]) {
            for (std::size_t k = 0; digit.extent != 1 && k < Count; ++k) {
                loops.stride[loops.rank][k] =
                    k == 0 ? digit.to_step * strides[0][axis] : digit.from_step * strides[k][digit.from_axis];
            }
            if (digit.extent != 1) {
                loops.extent[loops.rank++] = digit.extent;
            }
        }
    }
    return loops;
}

} // namespace weft::detail
