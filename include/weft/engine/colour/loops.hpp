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
    const Convert convert(weights);
    const PixelBox box = given;
    for (Index y = box.top; y < box.bottom; y += 1 + Convert::to.y_shift) {
        const auto rows_in = [&](const Planes& planes, const PlaneLayout& layout) WEFT_IN_LOOP {
            const auto row = [&](std::size_t k, Index number) { return planes[k].first + number * planes[k].pitch; };
            // A lone last row pairs with itself.
            return BlockAddresses{row(0, y), row(1, y >> layout.y_shift), row(2, y >> layout.y_shift),
                                  row(0, std::min(y + 1, box.bottom - 1))};
        };
        auto results = rows_in(to, Convert::to);
        auto sources = rows_in(from, Convert::from);
        for_each_block<simd::register_bytes>(box.left, box.right, [&](Index x) WEFT_IN_LOOP {
            const auto block_in = [x](const BlockAddresses& rows, const PlaneLayout& layout) WEFT_IN_LOOP {
                return generate<4>([&](std::size_t k) {
                    // x is even, so a plane of pairs needs no shift.
                    const Index bytes = layout.channels[k % 3];
                    const int shift = k % 3 == 0 ? 0 : layout.x_shift;
                    return rows[k] + (bytes == 1 ? x >> shift : x * (bytes >> shift));
                });
            };
            convert(block_in(results, Convert::to), block_in(sources, Convert::from));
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
