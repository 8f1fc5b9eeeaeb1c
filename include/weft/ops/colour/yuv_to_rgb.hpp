#pragma once

#include <weft/engine/colour/typed.hpp>
#include <weft/ops/colour/frame.hpp>
#include <weft/ops/colour/yuv_conversions.hpp>

namespace weft::detail::inline WEFT_ISA {

struct DecodingYuv {
    YuvFormat format;
    const ColourLoops* loops;
    YuvMatrix matrix;
    ChannelOrder order;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        graph.refuse(check_choice(matrix));
        if (Node<Rank>* const nothing = graph.refuse(check_choice(order)); !graph.is_sound()) {
            return nothing;
        }
        const Array<Rank>& first = inputs[0]->array;
        const ImageSize size(first.extents[first.rank - 2], first.extents[first.rank - 1]);
        ColourAxes axes;
        std::array<Node<Rank>*, 3> planes{};
        for (std::size_t k = 0; k < inputs.size(); ++k) {
            graph.refuse(check_plane(format, size, k, inputs[k]->array));
            axes.inputs[k] = inputs[k]->array.rank - 2;
            planes[k] = with_dense_pixels(graph, inputs[k], axes.inputs[k]);
        }
        auto extents = filled<Rank>(1);
        std::ranges::copy(std::array{channel_count(order), size.width, size.height}, extents.begin());
        const Conversion conversion{(*loops)[static_cast<std::size_t>(order)], weights_of(matrix, order), size};
        return graph.add(ColourStage<Rank>(conversion, axes), std::span(planes).first(inputs.size()), extents, 1);
    }

    bool operator==(const DecodingYuv&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The frame as {3, w, h} bytes, or {4, w, h} with alpha. Each U and V serves its whole block of pixels.
template <YuvFormat Format, class... Planes>
auto yuv_to_rgb(const YuvFrame<Format, Planes...>& frame, YuvMatrix matrix, ChannelOrder order = ChannelOrder::rgb) {
    const detail::DecodingYuv operation{Format, &detail::yuv_to_rgb_loops<Format>, matrix, order};
    return std::apply([&](const auto&... planes) { return detail::staged<std::uint8_t, 3>(operation, planes...); },
                      frame.planes);
}

} // namespace weft::inline WEFT_ISA
