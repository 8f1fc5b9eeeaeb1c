#pragma once

#include <weft/core/mapping/padding.hpp>

// Mappings that trade blocks of an image for channels or batches.
namespace weft::detail {

struct ImageAxes {
    constexpr explicit ImageAxes(DataLayout layout)
        : x(layout == DataLayout::NHWC ? 1 : 0), y(x + 1), channel(layout == DataLayout::NHWC ? 0 : 2) {}

    std::size_t x;
    std::size_t y;
    std::size_t channel;
    std::size_t batch = 3;
};

/// A block's size along x and y.
struct BlockSize {
    Index x;
    Index y;

    constexpr Index area() const { return saturating_product(x, y); }

    constexpr Fault check() const {
        return x < 1 || y < 1 ? Fault{"the block is {} by {}; wanted sides of 1 or more", {x, y}} : Fault{};
    }
    constexpr Fault check_divides(Index width, Index height) const {
        if (check() || (width % x == 0 && height % y == 0)) {
            return check();
        }
        return width % x != 0 ? Fault{"the block is {} wide; wanted a divisor of the width, {}", {x, width}}
                              : Fault{"the block is {} high; wanted a divisor of the height, {}", {y, height}};
    }
};

/// Spreads `axis`, the channels or the batch, over blocks of the image.
template <std::size_t Rank>
constexpr OnePiece<Rank> to_space(const std::array<Index, Rank>& extents, ImageAxes axes, std::size_t axis,
                                  BlockSize block, BlockOrder order) {
    if (block.check()) {
        return block.check();
    }
    if (extents[axis] % block.area() != 0) {
        return Fault{"the block has {} positions; wanted a divisor of the {} on axis {}",
                     {block.area(), extents[axis], static_cast<Index>(axis)}};
    }
    const Index kept = extents[axis] / block.area();
    const Index position_step = order == BlockOrder::channel_first ? kept : 1;
    Piece<Rank> piece(extents);
    piece.split(axes.x, {{block.x, axis, position_step}, {extents[axes.x], axes.x}});
    piece.split(axes.y, {{block.y, axis, block.x * position_step}, {extents[axes.y], axes.y}});
    piece.split(axis, {{kept, axis, order == BlockOrder::channel_first ? 1 : block.area()}});
    return piece;
}

/// The reverse.
template <std::size_t Rank>
constexpr OnePiece<Rank> from_space(const std::array<Index, Rank>& extents, ImageAxes axes, std::size_t axis,
                                    BlockSize block, BlockOrder order) {
    if (const Fault fault = block.check_divides(extents[axes.x], extents[axes.y])) {
        return fault;
    }
    Piece<Rank> piece(extents);
    piece.split(axes.x, {{extents[axes.x] / block.x, axes.x, block.x}});
    piece.split(axes.y, {{extents[axes.y] / block.y, axes.y, block.y}});
    const PieceLoop kept{extents[axis], axis};
    const PieceLoop i{block.x, axes.x};
    const PieceLoop j{block.y, axes.y};
    piece.split(axis, order == BlockOrder::channel_first ? std::array{kept, i, j} : std::array{i, j, kept});
    return piece;
}

/// from_space of a padded image, into the batch.
template <std::size_t Rank>
class SpaceToBatch {
public:
    static constexpr bool thin_pieces = true;

    constexpr SpaceToBatch(const std::array<Index, Rank>& inner, ImageAxes axes, BlockSize block, Margins along_x,
                           Margins along_y)
        : inner_(inner), axes_(axes), block_(block) {
        margins_[axes.x] = along_x;
        margins_[axes.y] = along_y;
        const Padding<Rank> padding(inner, margins_, PaddingMode::CONSTANT);
        whole_ = padding.fault ? padding.fault
                               : from_space(padding.extents, axes, axes.batch, block, BlockOrder::channel_first);
        is_padded_ = padding.extents != inner;
        extents = whole_.extents;
        fault = whole_.fault;
    }

    template <class Visit>
    constexpr void for_each_piece(const Visit& visit) const {
        if (!is_padded_) {
            visit(whole_.piece);
            return;
        }
        // Each position in the block meets the padding at its own place.
        for (Index position = 0; position < block_.area(); ++position) {
            Piece<Rank> samples(inner_);
            std::array<Margins, Rank> around{};
            around[axes_.x] = sample(samples, axes_.x, position % block_.x, block_.x);
            around[axes_.y] = sample(samples, axes_.y, position / block_.x, block_.y);
            samples.to[axes_.batch] = position * inner_[axes_.batch];
            surround(samples, around, visit);
        }
    }

    std::array<Index, Rank> extents{};
    Fault fault;

private:
    /// Takes every `step`-th index of the padded axis from `phase` on. Returns how many of them are padding.
    constexpr Margins sample(Piece<Rank>& piece, std::size_t axis, Index phase, Index step) const {
        const Index shift = margins_[axis].before - phase;
        const Index first = divide_rounding_up(std::max<Index>(shift, 0), step);
        const Index end = divide_rounding_up(std::max<Index>(shift + inner_[axis], 0), step);
        piece.to[axis] = first;
        piece.from[axis] = first * step - shift;
        piece.digits[axis][0] = {end - first, axis, step};
        return {first, extents[axis] - end};
    }

    std::array<Index, Rank> inner_;
    ImageAxes axes_;
    BlockSize block_;
    std::array<Margins, Rank> margins_{};
    OnePiece<Rank> whole_ = Fault{};
    bool is_padded_ = false;
};

/// Output index k * groups + g takes input index g * (extent / groups) + k.
template <std::size_t Rank>
constexpr OnePiece<Rank> shuffling(const std::array<Index, Rank>& extents, std::size_t axis, Index groups) {
    if (groups < 1 || extents[axis] % groups != 0) {
        return Fault{"groups is {}; wanted a divisor of the {} channels", {groups, extents[axis]}};
    }
    Piece<Rank> piece(extents);
    piece.split(axis, {{groups, axis, extents[axis] / groups}, {extents[axis] / groups, axis}});
    return piece;
}

} // namespace weft::detail
