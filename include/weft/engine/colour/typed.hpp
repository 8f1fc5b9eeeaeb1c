#pragma once

#include <weft/engine/assign.hpp>
#include <weft/engine/colour/stage.hpp>

// Conversions of one image to another, in the typed layer.
namespace weft::detail::inline WEFT_ISA {

template <std::size_t Rank, Index Size = 1>
Node<Rank>* with_dense_pixels(Graph<Rank>& graph, Node<Rank>* image, std::size_t x) {
    return with_dense_rows(graph, copy_engine_for<Rank, Size>(), image, x + 1);
}

/// The same extents with an axis of channels in front, or without theirs if `channels` is 0.
template <std::size_t Rank>
Shape<Rank> with_channels(Shape<Rank> extents, Index channels) {
    std::rotate(extents.begin(), channels == 0 ? extents.begin() + 1 : extents.end() - 1, extents.end());
    (channels == 0 ? extents.back() : extents.front()) = std::max<Index>(channels, 1);
    return extents;
}

constexpr Fault check_channels(Index channels, ChannelOrder order) {
    if (const Fault fault = check_choice(order); fault || channels == channel_count(order)) {
        return fault;
    }
    return {"the image has {} channels; wanted {}, as the channel order has", {channels, channel_count(order)}};
}

} // namespace weft::detail::inline WEFT_ISA
