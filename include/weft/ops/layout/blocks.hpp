#pragma once

#include <weft/core/mapping/blocks.hpp>
#include <weft/ops/layout/pad.hpp>

// Layout says where the channels are: NCHW is {width, height, channels, batch}, NHWC {channels, width, height, batch}.
// Higher axes pass through. A block that does not divide fails `assign`.
namespace weft::inline WEFT_ISA {

/// Channels become square blocks of pixels.
template <DataLayout Layout, Rearrangeable<3> A>
auto depth_to_space(const A& a, Index block, BlockOrder order = BlockOrder::channel_first) {
    constexpr detail::ImageAxes axes(Layout);
    return detail::rearrange(
        detail::to_space(detail::shape_of<detail::facts<A>.rank>(a), axes, axes.channel, {block, block}, order), a);
}

/// The reverse, which ACL also calls reorg.
template <DataLayout Layout, Rearrangeable<3> A>
auto space_to_depth(const A& a, Index block, BlockOrder order = BlockOrder::channel_first) {
    constexpr detail::ImageAxes axes(Layout);
    return detail::rearrange(
        detail::from_space(detail::shape_of<detail::facts<A>.rank>(a), axes, axes.channel, {block, block}, order), a);
}

/// The batch becomes blocks of pixels. The position in the block is the slow part of the batch's index.
template <DataLayout Layout, Rearrangeable<4> A>
auto batch_to_space(const A& a, Index block_x, Index block_y) {
    constexpr detail::ImageAxes axes(Layout);
    return detail::rearrange(detail::to_space(detail::shape_of<detail::facts<A>.rank>(a), axes, axes.batch,
                                              {block_x, block_y}, BlockOrder::channel_first),
                             a);
}

/// The reverse, of an image padded with `value`.
template <DataLayout Layout, Rearrangeable<4> A, detail::CanPad<A> Value = detail::ElementOf<A>>
auto space_to_batch(const A& a, Index block_x, Index block_y, Margins along_x = {}, Margins along_y = {},
                    const Value& value = {}) {
    constexpr std::size_t rank = detail::facts<A>.rank;
    const detail::SpaceToBatch<rank> mapping(detail::shape_of<rank>(a), detail::ImageAxes(Layout), {block_x, block_y},
                                             along_x, along_y);
    return detail::rearrange(mapping, a, detail::padding_constant<detail::ElementOf<A>>(value));
}

/// Deals the channels of equal groups in turn: six in two groups give 0 3 1 4 2 5.
template <DataLayout Layout, Rearrangeable<3> A>
auto channel_shuffle(const A& a, Index groups) {
    return detail::rearrange(
        detail::shuffling(detail::shape_of<detail::facts<A>.rank>(a), detail::ImageAxes(Layout).channel, groups), a);
}

} // namespace weft::inline WEFT_ISA
