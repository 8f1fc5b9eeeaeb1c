#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/simd/transpose.hpp>

// Between planes and pixels of 5, 6 or 7 channels of 1 or 2 bytes, which are too narrow to transpose well. They are
// handled as 8 channels, and a byte lookup drops or adds the padding. Each segment of a register then stands for
// 2 * channels bytes of memory: two pixels of bytes, or one of 2-byte elements.
namespace weft::detail::inline WEFT_ISA {

template <Index Size>
constexpr bool are_odd_channels(Index channels) {
    return simd::has_byte_lookup && Size <= 2 && channels >= 5 && channels <= 7;
}

#if WEFT_NEON || WEFT_AVX2
/// The lookups for one channel count. Eight segments in a row make a tile, and the last 16 bytes of a tile are moved
/// in one piece, so that nothing outside it is touched.
struct PaddingLookups {
    using Indices = std::array<std::uint8_t, simd::segment_bytes>;
    Indices drop, drop_last, drop_before_last, add, add_last;

    constexpr PaddingLookups(std::size_t size, std::size_t channels)
        : drop(), drop_last(), drop_before_last(), add(), add_last() {
        for (Indices* indices : {&drop, &drop_last, &drop_before_last, &add, &add_last}) {
            indices->fill(simd::no_byte);
        }
        const std::size_t bytes = 2 * channels;
        const std::size_t spare = simd::segment_bytes - bytes;
        for (std::size_t byte = 0; byte < bytes; ++byte) {
            const auto padded = static_cast<std::uint8_t>(size == 1 && byte >= channels ? byte - channels + 8 : byte);
            drop[byte] = drop_last[spare + byte] = padded;
            if (byte + spare >= bytes) {
                drop_before_last[byte + spare - bytes] = padded;
            }
            add[padded] = static_cast<std::uint8_t>(byte);
            add_last[padded] = static_cast<std::uint8_t>(spare + byte);
        }
    }
};

template <std::size_t Size>
const PaddingLookups& padding_lookups(Index channels) {
    static constexpr std::array<PaddingLookups, 3> all{{{Size, 5}, {Size, 6}, {Size, 7}}};
    return all[static_cast<std::size_t>(channels - 5)];
}

/// Like interleave_planes.
template <std::size_t Size>
[[gnu::flatten]] void interleave_odd_channels(const Block& block) {
    const Index channels = block.width;
    const PaddingLookups& lookups = padding_lookups<Size>(channels);
    const simd::Bytes drop = simd::load_indices(lookups.drop);
    const simd::Bytes drop_last = simd::load_indices(lookups.drop_last);
    const simd::Bytes drop_before_last = simd::load_indices(lookups.drop_before_last);
    auto planes = generate<8>([&](std::size_t c) {
        return block.from.first + block.column_offset(std::min(static_cast<Index>(c), channels - 1));
    });
    cover(block.height * Index{Size}, simd::register_bytes, [&, to = block.to.first](Index x) {
        auto rows = generate<8>([&](std::size_t c) { return simd::load(planes[c] + x); });
        simd::riffle<Size, 3>(rows);
        const simd::Bytes last = simd::look_up(rows[7], drop_last) | simd::look_up(rows[6], drop_before_last);
        repeat_static<simd::segments>([&](auto segment) {
            std::byte* const tile = to + (x + Index{segment} * 16) * channels;
            // Each store is too long, and the next overwrites the excess.
            repeat<7>([&](std::size_t i) {
                simd::store_piece<16, segment>(tile + static_cast<Index>(i) * 2 * channels,
                                               simd::look_up(rows[i], drop));
            });
            simd::store_piece<16, segment>(tile + 16 * channels - 16, last);
        });
    });
}

/// Like split_into_planes.
template <std::size_t Size>
[[gnu::flatten]] void split_odd_channels(const Block& block) {
    const Index channels = block.height;
    const PaddingLookups& lookups = padding_lookups<Size>(channels);
    const simd::Bytes add = simd::load_indices(lookups.add);
    const simd::Bytes add_last = simd::load_indices(lookups.add_last);
    const Index pitch = block.to.pitch;
    cover(block.width * Index{Size}, simd::register_bytes, [&, to = block.to.first, from = block.from.first](Index x) {
        auto rows = generate<8>([&](std::size_t i) {
            const std::byte* const piece =
                from + x * channels + (i < 7 ? static_cast<Index>(i) * 2 * channels : 16 * channels - 16);
            return simd::look_up(simd::load_segments(piece, piece + Index{simd::segments - 1} * 16 * channels),
                                 i < 7 ? add : add_last);
        });
        simd::riffle<Size, std::countr_zero(simd::segment_bytes / Size)>(rows);
        repeat<7>([&](std::size_t c) {
            if (c < 5 || static_cast<Index>(c) < channels) {
                simd::store(to + static_cast<Index>(c) * pitch + x, rows[c]);
            }
        });
    });
}
#endif

struct OddChannelLoops {
    BlockLoop interleave = nullptr;
    BlockLoop split = nullptr;
};

/// Null where are_odd_channels never holds.
template <Index Size>
constexpr OddChannelLoops odd_channel_loops() {
#if WEFT_NEON || WEFT_AVX2
    if constexpr (are_odd_channels<Size>(5)) {
        return {interleave_odd_channels<Size>, split_odd_channels<Size>};
    }
#endif
    return {};
}

} // namespace weft::detail::inline WEFT_ISA
