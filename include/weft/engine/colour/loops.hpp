#pragma once

#include <weft/engine/colour/stage.hpp>
#include <weft/simd/colour.hpp>

// Compiles a conversion into a loop. A conversion names the layouts `to` and `from`, is made from ColourWeights, and is
// called with the addresses of a block of as many pixels as a register has bytes.
namespace weft::detail::inline WEFT_ISA {

/// In each plane; then in the first plane's next row, where two rows go together.
using BlockAddresses = std::array<std::byte*, 4>;

template <class Convert>
[[gnu::flatten]] void convert_rows(const ColourWeights& weights, const Planes& to, const Planes& from,
                                   const PixelBox& given) {
    constexpr Index lanes = simd::register_bytes;
    constexpr auto steps = generate<8>([](std::size_t i) {
        const PlaneLayout layout = i < 4 ? Convert::to : Convert::from;
        const std::size_t plane = i % 4 % 3;
        return layout.channels[plane] * layout.part_of(plane, {0, lanes, 0, 1}).width();
    });
    const Convert convert(weights);
    const PixelBox box = given;
    for (Index y = box.top; y < box.bottom; y += 1 + Convert::to.y_shift) {
        // A lone last row pairs with itself.
        const Index next = std::min(y + 1, box.bottom - 1);
        auto rows = generate<8>([&](std::size_t i) {
            const Pixels& plane = (i < 4 ? to : from)[i % 4 % 3];
            const Index shared = y >> (i < 4 ? Convert::to : Convert::from).y_shift;
            return plane.first + std::array{y, shared, shared, next}[i % 4] * plane.pitch;
        });
        for_each_block<lanes>(rows, steps, box.left, box.right, [&](const auto& at, Index /*x*/) WEFT_IN_LOOP {
            convert({at[0], at[1], at[2], at[3]}, {at[4], at[5], at[6], at[7]});
        });
    }
}

template <class Convert>
inline constexpr ColourLoop colour_loop{Convert::to, Convert::from, simd::register_bytes, convert_rows<Convert>};

/// {make(order)...} for every ChannelOrder, as a std::integral_constant.
template <class Make>
constexpr auto for_each_order(const Make& make) {
    return generate_static<4>([&](auto order) {
        return make(std::integral_constant<ChannelOrder, static_cast<ChannelOrder>(decltype(order)::value)>());
    });
}

template <ChannelOrder Order>
inline constexpr PlaneLayout layout_in_order{{channel_count(Order)}};

template <ChannelOrder Order, class T>
WEFT_IN_LOOP inline void store_colours(std::byte* to, simd::Register<T> red, simd::Register<T> green,
                                       simd::Register<T> blue) {
    std::array colours{is_blue_first(Order) ? blue : red, green, is_blue_first(Order) ? red : blue,
                       simd::Register<T>(std::numeric_limits<T>::max())};
    simd::store_interleaved<sizeof(T)>(to, generate<channel_count(Order)>([&](std::size_t channel) {
                                           return simd::as<std::uint8_t>(colours[channel]);
                                       }));
}

} // namespace weft::detail::inline WEFT_ISA
