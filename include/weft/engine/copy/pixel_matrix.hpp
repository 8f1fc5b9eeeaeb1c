#pragma once

#include <weft/engine/copy/matrix.hpp>
#include <weft/simd/interleave.hpp>

// Transposes 3-byte pixels, which no lane holds.
namespace weft::detail::inline WEFT_ISA {

constexpr bool is_pixel_transpose(const Block& block) {
    return block.size == 3 && block.to.step == 3 && block.from.pitch == 3 &&
           std::min(block.width, block.height) >= Index{simd::register_bytes};
}

#if WEFT_NEON || WEFT_AVX2
/// Gives each of eight pixels a 4-byte lane, from loads at their bytes 0 and 8.
inline constexpr auto pixel_spreading =
    generate<32>([](std::size_t byte) { return static_cast<std::byte>(byte % 16 / 4 * 3 + byte % 4 + byte / 16 * 4); });

/// Packs a segment's four pixels again, from byte `Start` on.
template <int Start>
inline constexpr auto pixel_packing = generate<simd::segment_bytes>([](std::size_t byte) {
    const int at = static_cast<int>(byte) - Start;
    return at >= 0 && at < 12 ? static_cast<std::uint8_t>(at / 3 * 4 + at % 3) : simd::no_byte;
});

/// Writes four rows of an 8 by 8 square for each segment, from row 4 * `half` on.
WEFT_IN_LOOP inline void transpose_pixel_square(std::byte* to, Index pitch, const std::byte* from, Index step,
                                                std::size_t half) {
    auto squares = generate<2>([&](std::size_t square) {
        auto rows = generate<4>([&](std::size_t i) {
            const std::byte* const row = from + static_cast<Index>(4 * square + i) * step;
            return simd::look_up(simd::load_segments(row + 8 * half, row + 8), simd::load(&pixel_spreading[16 * half]));
        });
        simd::riffle<4, 2>(rows);
        return rows;
    });
    repeat<4>([&](std::size_t j) {
        simd::Bytes head = simd::look_up(squares[0][j], simd::load_indices(pixel_packing<0>)) |
                           simd::look_up(squares[1][j], simd::load_indices(pixel_packing<12>));
        simd::Bytes tail = simd::look_up(squares[1][j], simd::load_indices(pixel_packing<-4>));
        repeat_static<simd::segments>([&](auto k) {
            std::byte* const row = to + static_cast<Index>(4 * (half + k) + j) * pitch;
            simd::store_piece<16, k>(row, head);
            simd::store_piece<8, 2 * k>(row + 16, tail);
        });
    });
}

template <Index Channels>
[[gnu::flatten]] void transpose_pixels(const Block& given) {
    const Block block = given;
    const Index step = block.from.step;
    const Index pitch = block.to.pitch;
    cover(block.height, 8, [&](Index y) {
        cover(block.width, 8, [&](Index x) {
            repeat<2 / simd::segments>([&](std::size_t half) {
                transpose_pixel_square(block.to.first + y * pitch + x * Channels, pitch,
                                       block.from.first + x * step + y * Channels, step, half);
            });
        });
    });
}
#else
/// With no byte lookup, a tile is split into planes, and those are transposed and joined again.
template <Index Channels>
void transpose_pixels(const Block& given) {
    constexpr Index side = 64;
    constexpr Index lanes = simd::register_bytes;
    // A line more than a plane, so that the three do not share cache sets.
    alignas(64) std::array<std::array<std::byte, side*(side + 1)>, Channels> columns;
    alignas(64) decltype(columns) rows;
    const SpacedRows spaced(side, side);
    const Block block = given;
    const Index width = std::min(side, block.width);
    const Index height = std::min(side, block.height);
    const auto move_tile = [&](std::byte* to, const std::byte* from) {
        for (Index x = 0; x < width; ++x) {
            cover(height, lanes, [&](Index y) {
                auto planes = simd::load_interleaved<1, Channels>(from + x * block.from.step + y * Channels);
                repeat<Channels>([&](std::size_t c) { simd::store(columns[c].data() + x * side + y, planes[c]); });
            });
        }
        for (std::size_t c = 0; c < Channels; ++c) {
            transpose_matrix<1>(
                {{rows[c].data(), spaced.offsets()}, {columns[c].data(), spaced.offsets()}, width, height});
        }
        for (Index y = 0; y < height; ++y) {
            cover(width, lanes, [&](Index x) {
                simd::store_interleaved<1>(
                    to + y * block.to.pitch + x * Channels,
                    generate<Channels>([&](std::size_t c) { return simd::load(rows[c].data() + y * side + x); }));
            });
        }
    };
    cover(block.height, height, [&](Index y) {
        cover(block.width, width, [&](Index x) { move_tile(block.to.at(x, y), block.from.at(x, y)); });
    });
}
#endif

} // namespace weft::detail::inline WEFT_ISA
