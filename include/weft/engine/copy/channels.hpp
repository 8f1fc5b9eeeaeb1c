#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/simd/interleave.hpp>

// Between planes and pixels of 2, 3 or 4 interleaved channels.
namespace weft::detail::inline WEFT_ISA {

/// The block's rows are pixels, at least a register of them, and its columns are read from planes.
template <std::size_t Size, std::size_t Channels>
[[gnu::flatten]] void interleave_planes(const Block& block) {
    std::byte* const to = block.to.first;
    // In one step, GCC loads `first` and `step` as a vector, which waits for the caller's store to half of it.
    auto offsets = generate<Channels>([&](std::size_t c) { return block.column_offset(static_cast<Index>(c)); });
    auto planes = generate<Channels>([&](std::size_t c) { return block.from.first + offsets[c]; });
    constexpr Index step = simd::register_bytes;
    const Index bytes = block.height * Index{Size};
    const auto pixels_at = [&](Index x) {
        return generate<Channels>([&](std::size_t c) { return simd::load(planes[c] + x); });
    };
    const auto store_at = [&](Index x) { simd::store_interleaved<Size>(to + x * Index{Channels}, pixels_at(x)); };
    Index done = 0;
    if (simd::has_streaming_stores && block.streaming && bytes >= 16 * step) {
        // Start at the first pixel on a register boundary, if there is one.
        while (done < step && simd::bytes_to_alignment(to + done * Index{Channels}, step) != 0) {
            done += Size;
        }
        store_at(0);
        for (const bool aligned = done < step; aligned && done + 2 * step <= bytes; done += step) {
            simd::store_interleaved<Size, true>(to + done * Index{Channels}, pixels_at(done));
        }
    }
    cover(bytes - done, step, [&](Index x) { store_at(done + x); });
}

/// The block's rows are planes, at least a register long, one for each channel.
template <std::size_t Size, std::size_t Channels>
[[gnu::flatten]] void split_into_planes(const Block& block) {
    const std::byte* const from = block.from.first;
    auto planes =
        generate<Channels>([&](std::size_t c) { return block.to.first + static_cast<Index>(c) * block.to.pitch; });
    constexpr Index step = simd::register_bytes;
    const Index bytes = block.width * Index{Size};
    const auto channels_at = [&](Index x) {
        return simd::load_interleaved<Size, Channels>(from + x * Index{Channels});
    };
    const auto split_at = [&](Index x) {
        auto channels = channels_at(x);
        repeat<Channels>([&](std::size_t c) { simd::store(planes[c] + x, channels[c]); });
    };
    // A long row's middle starts on a cache line of the first plane, and often of the others too.
    Index done =
        bytes >= 32 * step ? simd::bytes_to_alignment(block.to.first, 2 * step) / Index{Size} * Index{Size} : 0;
    const Index head = done;
    // Two stores in a row to one line are cheaper than two that take turns with other planes.
    for (; Channels == 3 && done + 2 * step <= bytes; done += 2 * step) {
        auto first = channels_at(done);
        auto second = channels_at(done + step);
        repeat<Channels>([&](std::size_t c) {
            simd::store(planes[c] + done, first[c]);
            simd::store(planes[c] + done + step, second[c]);
        });
    }
    for (const auto& [begin, end] : {std::pair(done, bytes), std::pair(Index{0}, head)}) {
        for (Index x = begin; x < end; x += step) {
            split_at(std::min(x, bytes - step));
        }
    }
}

/// Takes every Channels-th element, from rows longer than a register. The last element moves alone, because a load
/// of its whole pixel would pass the end of the row.
template <std::size_t Size, std::size_t Channels>
[[gnu::flatten]] void extract_channel(const Block& block) {
    for_each_row(block, [last = (block.width - 1) * Index{Size}](std::byte* to, const std::byte* from) {
        cover(last, simd::register_bytes, [&](Index x) {
            simd::store(to + x, simd::load_interleaved<Size, Channels>(from + x * Index{Channels})[0]);
        });
        move_bytes<Size>(to + last, from + last * Index{Channels});
    });
}

} // namespace weft::detail::inline WEFT_ISA
