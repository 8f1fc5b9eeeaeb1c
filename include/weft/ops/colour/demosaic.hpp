#pragma once

#include <weft/engine/colour/loops.hpp>
#include <weft/engine/colour/mosaic.hpp>
#include <weft/engine/colour/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A register of pixels in a row that has red, or with the order turned round, blue. `rows` are above it, at it,
/// below it and at the result. `is_green` marks its other pixels.
template <class T, ChannelOrder Order>
WEFT_IN_LOOP inline void interpolate_mosaic(const BlockAddresses& rows, simd::MaskRegister<T> is_green) {
    const auto at = [&](Index x, std::size_t y) { return simd::pinned(simd::load<T>(rows[y] + x * Index{sizeof(T)})); };
    auto [left, centre, right, above, below] = std::array{at(-1, 1), at(0, 1), at(1, 1), at(0, 0), at(0, 2)};
    store_colours<Order>(rows[3], simd::blend(is_green, simd::rounded_average(left, right), centre),
                         simd::blend(is_green, centre, simd::mean_of_four(left, right, above, below)),
                         simd::blend(is_green, simd::rounded_average(above, below),
                                     simd::mean_of_four(at(-1, 0), at(1, 0), at(-1, 2), at(1, 2))));
}

/// `first_green` is the parity of the row's green columns.
template <class T, ChannelOrder Order>
[[gnu::flatten, gnu::noinline]] void demosaic_row(const BlockAddresses& rows, Index left, Index right,
                                                  Index first_green) {
    constexpr Index bytes = simd::register_bytes;
    static constexpr auto stripes = generate<lanes_of<T> + 1>([](std::size_t i) { return static_cast<T>(i % 2 - 1); });
    const auto interpolate = [&](const BlockAddresses& at, Index x) WEFT_IN_LOOP {
        const auto* const mask = reinterpret_cast<const std::byte*>(&stripes[(x ^ first_green) & 1]);
        interpolate_mosaic<T, Order>(at, simd::load<Signed<sizeof(T)>>(mask));
    };
    for_each_block<lanes_of<T>>(rows, {bytes, bytes, bytes, bytes * channel_count(Order)}, left, right, interpolate);
}

template <class T, ChannelOrder Order>
void demosaic_rows(const Mosaic& mosaic, const Pixels& to, const Pixels& from, const PixelBox& box) {
    constexpr auto turned = static_cast<ChannelOrder>(static_cast<unsigned>(Order) ^ 1U);
    const Index red_x = static_cast<Index>(mosaic.pattern) % 2;
    const Index red_y = static_cast<Index>(mosaic.pattern) / 2;
    for (Index y = box.top; y < box.bottom; ++y) {
        const auto row = [&](Index number) {
            return from.moved(0, Mosaic::reflected(number, mosaic.size.height)).first;
        };
        const bool has_red = y % 2 == red_y;
        (has_red ? demosaic_row<T, Order>
                 : demosaic_row<T, turned>)({row(y - 1), row(y), row(y + 1), to.moved(0, y).first}, box.left, box.right,
                                            has_red ? 1 - red_x : red_x);
    }
}

template <class T>
inline constexpr MosaicLoops demosaic_loops =
    for_each_order([](auto order) { return MosaicLoop{channel_count(order), lanes_of<T>, demosaic_rows<T, order>}; });

template <class T>
struct Demosaicing {
    BayerPattern pattern;
    ChannelOrder order;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        const Shape<Rank>& extents = inputs[0]->array.extents;
        const Mosaic mosaic{pattern, {extents[0], extents[1]}};
        graph.refuse(mosaic.check());
        if (Node<Rank>* const nothing = graph.refuse(check_choice(order)); !graph.is_sound()) {
            return nothing;
        }
        Node<Rank>* const image = with_dense_pixels<Rank, sizeof(T)>(graph, inputs[0], 0);
        return graph.add(MosaicStage<Rank, sizeof(T)>(demosaic_loops<T>[static_cast<std::size_t>(order)], mosaic, 0),
                         {&image, 1}, with_channels(extents, channel_count(order)), sizeof(T));
    }

    bool operator==(const Demosaicing&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// From a sensor's {w, h, batch...} of u8 or u16, at least 2 by 2, to {3, w, h, batch...}, or 4 with alpha. A missing
/// colour is the mean of the nearest two or four pixels that have it, with halves rounded up.
template <OfRank<2> A>
    requires ElementsAre<A, std::uint8_t, std::uint16_t>
auto demosaic(const A& mosaic, BayerPattern pattern, ChannelOrder order = ChannelOrder::rgb) {
    using T = detail::ElementOf<A>;
    return detail::staged<T, detail::facts<A>.rank + 1>(detail::Demosaicing<T>{pattern, order}, mosaic);
}

} // namespace weft::inline WEFT_ISA
