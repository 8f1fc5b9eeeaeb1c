#pragma once

#include <weft/engine/copy/matrix.hpp>
#include <weft/simd/interleave.hpp>

// Transposes 3-byte pixels, which no lane holds: a tile is split into planes, and those are transposed and joined
// again.
namespace weft::detail::inline WEFT_ISA {

constexpr bool is_pixel_transpose(const Block& block) {
    return block.size == 3 && block.to_spacing.step == 3 && block.from_spacing.pitch == 3 &&
           std::min(block.width, block.height) >= Index{simd::register_bytes};
}

template <Index Channels>
void transpose_pixels(const Block& given) {
    constexpr Index side = 64;
    constexpr Index lanes = simd::register_bytes;
    // A line more than a plane, so that the three do not share cache sets.
    alignas(64) std::array<std::array<std::byte, side*(side + 1)>, Channels> columns;
    alignas(64) decltype(columns) rows;
    const auto offsets = spaced_offsets<lanes>(side);
    const Block block = given;
    const Index width = std::min(side, block.width);
    const Index height = std::min(side, block.height);
    const auto move_tile = [&](std::byte* to, const std::byte* from) {
        for (Index x = 0; x < width; ++x) {
            cover(height, lanes, [&](Index y) {
                auto planes = simd::load_interleaved<1, Channels>(from + x * block.from_spacing.step + y * Channels);
                repeat<Channels>([&](std::size_t c) { simd::store(columns[c].data() + x * side + y, planes[c]); });
            });
        }
        for (std::size_t c = 0; c < Channels; ++c) {
            transpose_matrix<1>({rows[c].data(), offsets.data(), side}, {columns[c].data(), offsets.data(), side},
                                width, height);
        }
        for (Index y = 0; y < height; ++y) {
            cover(width, lanes, [&](Index x) {
                simd::store_interleaved<1>(
                    to + y * block.to_spacing.pitch + x * Channels,
                    generate<Channels>([&](std::size_t c) { return simd::load(rows[c].data() + y * side + x); }));
            });
        }
    };
    cover(block.height, height, [&](Index y) {
        cover(block.width, width, [&](Index x) {
            move_tile(block.to + y * block.to_spacing.pitch + x * Channels,
                      block.from + x * block.from_spacing.step + y * Channels);
        });
    });
}

} // namespace weft::detail::inline WEFT_ISA
