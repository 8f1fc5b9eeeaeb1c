#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/simd/interleave.hpp>

// Between planes and pixels of 2, 3 or 4 interleaved channels.
namespace weft::detail::inline WEFT_ISA {

/// Calls body(std::integral_constant<channels>) for 2, 3 or 4 channels.
template <class Body>
void with_channels(Index channels, Body body) {
    repeat_static<3>([&](auto i) {
        if (channels == i + 2) {
            body(std::integral_constant<std::size_t, i + 2>{});
        }
    });
}

/// The block's rows are pixels, at least a register of them, and its columns are read from planes.
template <std::size_t Size, std::size_t Channels>
void interleave_planes(const Block& block) {
    std::byte* const to = block.to;
    auto planes =
        generate<Channels>([&](std::size_t c) { return block.from + static_cast<Index>(c) * block.from_spacing.step; });
    cover(block.height * Index{Size}, simd::register_bytes, [&](Index x) {
        simd::store_interleaved<Size>(to + x * Index{Channels},
                                      generate<Channels>([&](std::size_t c) { return simd::load(planes[c] + x); }));
    });
}

/// The block's rows are planes, at least a register long, one for each channel.
template <std::size_t Size, std::size_t Channels>
void split_into_planes(const Block& block) {
    const std::byte* const from = block.from;
    auto planes =
        generate<Channels>([&](std::size_t c) { return block.to + static_cast<Index>(c) * block.to_spacing.pitch; });
    cover(block.width * Index{Size}, simd::register_bytes, [&](Index x) {
        auto channels = simd::load_interleaved<Size, Channels>(from + x * Index{Channels});
        repeat<Channels>([&](std::size_t c) { simd::store(planes[c] + x, channels[c]); });
    });
}

/// Takes every Channels-th element, from rows longer than a register. The last element moves alone, because a load
/// of its whole pixel would pass the end of the row.
template <std::size_t Size, std::size_t Channels>
void extract_channel(const Block& block) {
    for_each_row(block, [last = (block.width - 1) * Index{Size}](std::byte* to, const std::byte* from) {
        cover(last, simd::register_bytes, [&](Index x) {
            simd::store(to + x, simd::load_interleaved<Size, Channels>(from + x * Index{Channels})[0]);
        });
        move_bytes<Size>(to + last, from + last * Index{Channels});
    });
}

} // namespace weft::detail::inline WEFT_ISA
