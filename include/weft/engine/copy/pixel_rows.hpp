#pragma once

#include <weft/engine/copy/runs.hpp>

// Takes 3-byte pixels backwards, or from every second, third or fourth place. Five of them nearly fill a segment.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index picked_pixels = 5 * simd::segments;

constexpr bool is_pixel_pick(const Block& block) {
    return simd::has_byte_lookup && block.size == 3 && block.to.step == 3 && block.width > picked_pixels &&
           block.from.step != 3 && magnitude_of(block.from.step) >= 3 && magnitude_of(block.from.step) <= 12;
}

#if WEFT_NEON || WEFT_AVX2
/// Five of the source's pixels span at most `Loads` segments.
template <std::size_t Loads = 1>
[[gnu::noinline, gnu::flatten]] void pick_pixels(const Block& block) {
    constexpr Index segment = simd::segment_bytes;
    const Index step = block.from.step;
    const Index low = std::min<Index>(4 * step, 0);
    const Index high = std::max<Index>(4 * step, 0) + 3;
    if constexpr (Loads < 4) {
        if (high - low > Index{Loads} * segment) {
            pick_pixels<Loads + 1>(block);
            return;
        }
    }
    auto starts =
        generate<Loads>([&](std::size_t k) { return std::min(low + static_cast<Index>(k) * segment, high - segment); });
    auto indices = generate<Loads>([&](std::size_t k) {
        return simd::load_indices(generate<segment>([&](std::size_t byte) {
            const Index at = static_cast<Index>(byte / 3) * step + static_cast<Index>(byte % 3) - starts[k];
            return at >= 0 && at < segment ? static_cast<std::uint8_t>(at) : simd::no_byte;
        }));
    });
    // Each store's last byte is put right by the next, so the last pixel moves alone.
    for_each_row(block, [=, last = block.width - 1](std::byte* to, const std::byte* from) {
        cover(last, picked_pixels, [&](Index x) {
            simd::Bytes pixels(std::uint8_t{0});
            repeat<Loads>([&](std::size_t k) {
                const std::byte* const first = from + x * step + starts[k];
                pixels =
                    pixels | simd::look_up(simd::load_segments(first, first + (picked_pixels - 5) * step), indices[k]);
            });
            repeat_static<simd::segments>(
                [&](auto half) { simd::store_piece<segment, half>(to + 3 * x + 15 * half, pixels); });
        });
        move_bytes<3>(to + 3 * last, from + last * step);
    });
}
#endif

} // namespace weft::detail::inline WEFT_ISA
