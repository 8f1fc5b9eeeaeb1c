#pragma once

#include <weft/core/mapping/slices.hpp>

// Mappings of several sources.
namespace weft::detail {

/// Shapes is a list of the sources' extents, at least one.
template <std::size_t Rank, class Shapes>
class Concatenation {
public:
    /// With `stacks`, `axis` is a new one, and the sources' last axis is unused.
    constexpr Concatenation(Shapes shapes, std::size_t axis, bool stacks)
        : shapes_(std::move(shapes)), axis_(axis), stacks_(stacks) {
        extents = piece_of(0).extents();
        for (std::size_t k = 1; k < shapes_.size() && !fault; ++k) {
            for (std::size_t other = 0; other < Rank && !fault; ++other) {
                if (shapes_[k][other] != shapes_[0][other] && (stacks || other != axis)) {
                    fault = {"an input has size {} on axis {}; wanted the first input's {}",
                             {shapes_[k][other], static_cast<Index>(other), shapes_[0][other]}};
                }
            }
            extents[axis] = saturating_sum(extents[axis], stacks ? 1 : shapes_[k][axis]);
        }
    }

    template <class Visit>
    constexpr void for_each_piece(const Visit& visit) const {
        Index start = 0;
        for (std::size_t k = 0; k < shapes_.size(); ++k) {
            Piece<Rank> piece = piece_of(k);
            piece.to[axis_] = std::exchange(start, start + piece.digits[axis_][0].extent);
            visit(piece);
        }
    }

    std::array<Index, Rank> extents{};
    Fault fault;

private:
    constexpr Piece<Rank> piece_of(std::size_t k) const {
        Piece<Rank> piece(shapes_[k]);
        piece.source = k;
        if (stacks_) {
            std::rotate(piece.digits.begin() + axis_, piece.digits.end() - 1, piece.digits.end());
        }
        return piece;
    }

    Shapes shapes_;
    std::size_t axis_;
    bool stacks_;
};

/// Where one channel lies among the bytes of packed pixels.
struct ChannelPlace {
    Index byte = 0;
    /// It has a sample in every `period`-th pixel, from pixel `phase` on.
    Index period = 1;
    Index phase = 0;
};

/// Channel 0 is Y, 1 is U and 2 is V.
constexpr ChannelPlace place_in(PackedYuv order, std::size_t channel) {
    const Index luma_byte = order == PackedYuv::yuyv ? 0 : 1;
    return channel == 0 ? ChannelPlace{luma_byte} : ChannelPlace{1 - luma_byte, 2, static_cast<Index>(channel) - 1};
}

/// Packed 4:2:2 from Y, U and V, which have the output's axes apart from `bytes`.
template <std::size_t Rank, class Visit>
constexpr void for_each_yuv_piece(const std::array<Index, Rank>& extents, std::size_t bytes, PackedYuv order,
                                  const Visit& visit) {
    const std::size_t x = bytes == 0 ? 1 : 0;
    // One piece for each byte of a pair of pixels, so that the four interleave.
    for (Index byte = 0; byte < 4; ++byte) {
        const bool is_luma = byte % 2 == place_in(order, 0).byte;
        Piece<Rank> piece(extents);
        for (std::size_t axis = bytes + 1; axis < Rank; ++axis) {
            piece.digits[axis][0].from_axis = axis - 1;
        }
        piece.source = is_luma ? 0 : static_cast<std::size_t>(1 + byte / 2);
        piece.digits[bytes][0].extent = 1;
        piece.digits[x][0] = {extents[x] / 2, 0, is_luma ? 2 : 1, 2};
        piece.to[bytes] = byte % 2;
        piece.to[x] = byte / 2;
        piece.from[0] = is_luma ? byte / 2 : 0;
        visit(piece);
    }
}

} // namespace weft::detail
