#pragma once

#include <weft/core/mapping/blocks.hpp>
#include <weft/ops/layout/pad.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Trades blocks of the image for the channels or the batch, or with `ToSpace` the other way.
template <DataLayout Layout, bool ToSpace, bool OfBatch>
struct Trading {
    BlockSize block;
    BlockOrder order = BlockOrder::channel_first;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        constexpr ImageAxes axes(Layout);
        return (ToSpace ? to_space<Rank> : from_space<Rank>)(extents, axes, OfBatch ? axes.batch : axes.channel, block,
                                                             order);
    }
    bool operator==(const Trading& other) const { return are_equal(block, other.block) && order == other.order; }
};

template <DataLayout Layout>
struct Batching {
    BlockSize block;
    Margins along_x;
    Margins along_y;

    template <std::size_t Rank>
    SpaceToBatch<Rank> operator()(const Shape<Rank>& extents) const {
        return {extents, ImageAxes(Layout), block, along_x, along_y};
    }
};

template <DataLayout Layout>
struct Shuffling {
    Index groups;

    template <std::size_t Rank>
    OnePiece<Rank> operator()(const Shape<Rank>& extents) const {
        return shuffling(extents, ImageAxes(Layout).channel, groups);
    }
};

} // namespace weft::detail::inline WEFT_ISA

// Layout says where the channels are: NCHW is {width, height, channels, batch}, NHWC {channels, width, height, batch}.
// Higher axes pass through. A block that does not divide fails `assign`.
namespace weft::inline WEFT_ISA {

/// Channels become square blocks of pixels.
template <DataLayout Layout, OfRank<3> A>
auto depth_to_space(const A& a, Index block, BlockOrder order = BlockOrder::channel_first) {
    return detail::moved<detail::facts<A>.rank>(detail::Trading<Layout, true, false>{{block, block}, order}, a);
}

/// The reverse, which ACL also calls reorg.
template <DataLayout Layout, OfRank<3> A>
auto space_to_depth(const A& a, Index block, BlockOrder order = BlockOrder::channel_first) {
    return detail::moved<detail::facts<A>.rank>(detail::Trading<Layout, false, false>{{block, block}, order}, a);
}

/// The batch becomes blocks of pixels. The position in the block is the slow part of the batch's index.
template <DataLayout Layout, OfRank<4> A>
auto batch_to_space(const A& a, Index block_x, Index block_y) {
    return detail::moved<detail::facts<A>.rank>(detail::Trading<Layout, true, true>{{block_x, block_y}}, a);
}

/// The reverse, of an image padded with `value`.
template <DataLayout Layout, OfRank<4> A, detail::CanPad<A> Value = detail::ElementOf<A>>
auto space_to_batch(const A& a, Index block_x, Index block_y, Margins along_x = {}, Margins along_y = {},
                    const Value& value = {}) {
    return detail::moved<detail::facts<A>.rank>(detail::Batching<Layout>{{block_x, block_y}, along_x, along_y}, a,
                                                detail::padding_constant<detail::ElementOf<A>>(value));
}

/// Deals the channels of equal groups in turn: six in two groups give 0 3 1 4 2 5.
template <DataLayout Layout, OfRank<3> A>
auto channel_shuffle(const A& a, Index groups) {
    return detail::moved<detail::facts<A>.rank>(detail::Shuffling<Layout>{groups}, a);
}

} // namespace weft::inline WEFT_ISA
