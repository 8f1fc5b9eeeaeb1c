#pragma once

#include <weft/engine/colour/typed.hpp>
#include <weft/ops/colour/yuv_conversions.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t Channels>
struct RgbToGrey {
    static constexpr PlaneLayout to{{1}};
    static constexpr PlaneLayout from{{Channels}};
    ColourWeights weights;

    WEFT_IN_LOOP void operator()(const BlockAddresses& result, const BlockAddresses& source) const {
        simd::store(result[0], luma_of(simd::load_colours<Channels>(source[0]), weights.to_yuv));
    }
};

/// Grey, RGB or RGBA in another order.
template <std::size_t Channels, ChannelOrder Order>
struct Reorder {
    static constexpr PlaneLayout to = layout_in_order<Order>;
    static constexpr PlaneLayout from{{Channels}};

    explicit Reorder(const ColourWeights& /*weights*/) {}

    WEFT_IN_LOOP void operator()(const BlockAddresses& result, const BlockAddresses& source) const {
        if constexpr (Channels == 1) {
            simd::Bytes grey = simd::load(source[0]);
            store_colours<Order>(result[0], grey, grey, grey);
        } else if constexpr (Channels == 3 && Order == ChannelOrder::rgba) {
            simd::copy_opaque(result[0], source[0]);
        } else {
            auto colours = simd::load_interleaved<1, Channels>(source[0]);
            store_colours<Order>(result[0], colours[0], colours[1], colours[2]);
        }
    }
};

/// A template, so that only its users compile it.
template <std::same_as<std::uint8_t> T>
inline constexpr ColourLoops rgb_to_grey_loops =
    for_each_order([](auto order) { return &colour_loop<RgbToGrey<channel_count(order)>>; });

template <std::size_t Channels>
inline constexpr ColourLoops reorder_loops = for_each_order([](auto order) {
    constexpr ChannelOrder red_first = channel_count(order) == 3 ? ChannelOrder::rgb : ChannelOrder::rgba;
    return &colour_loop<Reorder<Channels, Channels == 1 ? red_first : order>>;
});

/// To grey if there are weights, and otherwise from it.
struct ConvertingGrey {
    const ColourLoops* loops;
    std::optional<GreyWeights> weights;
    ChannelOrder order;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        const Shape<Rank>& extents = inputs[0]->array.extents;
        const std::size_t x = weights ? 1 : 0;
        graph.refuse(weights ? check_channels(extents[0], order) : check_choice(order));
        if (Node<Rank>* const nothing = graph.refuse(weights ? check_choice(*weights) : Fault{}); !graph.is_sound()) {
            return nothing;
        }
        const Conversion conversion{(*loops)[static_cast<std::size_t>(order)],
                                    weights ? weights_of(*weights, order) : ColourWeights{},
                                    {extents[x], extents[x + 1]}};
        Node<Rank>* const image = with_dense_pixels(graph, inputs[0], x);
        return graph.add(ColourStage<Rank>(conversion, {{1 - x}, {x}}), {&image, 1},
                         with_channels(extents, weights ? 0 : channel_count(order)), 1);
    }

    bool operator==(const ConvertingGrey&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// From bytes of {3, w, h, batch...}, or 4 with alpha, to {w, h, batch...}.
template <OfRank<3> A>
    requires ElementsAre<A, std::uint8_t>
auto rgb_to_grey(const A& image, GreyWeights weights, ChannelOrder order = ChannelOrder::rgb) {
    return detail::staged<std::uint8_t, detail::facts<A>.rank - 1>(
        detail::ConvertingGrey{&detail::rgb_to_grey_loops<detail::ElementOf<A>>, weights, order}, image);
}

/// The other way: each byte three times.
template <OfRank<2> A>
    requires ElementsAre<A, std::uint8_t>
auto grey_to_rgb(const A& image, ChannelOrder order = ChannelOrder::rgb) {
    return detail::staged<std::uint8_t, detail::facts<A>.rank + 1>(
        detail::ConvertingGrey{&detail::reorder_loops<sizeof(detail::ElementOf<A>)>, std::nullopt, order}, image);
}

} // namespace weft::inline WEFT_ISA
