#pragma once

#include <weft/engine/warp/run.hpp>
#include <weft/simd/floating.hpp>

// The loops for pixels whose taps may lie outside the image.
namespace weft::detail::inline WEFT_ISA {

/// The column or row that stands for each of `wholes` + `tap`, or a negative one for the constant.
[[gnu::noinline]] inline void find_taps(PerRunPixel<std::int32_t>& found, const PerRunPixel<std::int32_t>& wholes,
                                        std::size_t tap, Index length, BorderMode mode, std::size_t begin,
                                        std::size_t end) {
    using simd::Integers;
    Integers zero(0);
    Integers last(static_cast<std::int32_t>(length - 1));
    for (std::size_t k = begin; k < end; k += Integers::size) {
        Integers at = simd::load<std::int32_t>(reinterpret_cast<const std::byte*>(&wholes[k])) +
                      Integers(static_cast<std::int32_t>(tap));
        if (mode == BorderMode::CONSTANT) {
            at |= simd::less(at, zero) | simd::less(last, at);
        } else if (mode == BorderMode::REPLICATE) {
            at = simd::minimum(simd::maximum(at, zero), last);
        } else {
            at = last - xsimd::abs(last - xsimd::abs(at));
        }
        simd::store(reinterpret_cast<std::byte*>(&found[k]), at);
        // One reflection at each end is nearly always enough.
        if (mode == BorderMode::REFLECT_101 && simd::any_lane(simd::less(at, zero))) {
            for (std::size_t lane = k; lane < k + Integers::size; ++lane) {
                found[lane] = static_cast<std::int32_t>(index_inside(found[lane], 0, length, mode));
            }
        }
    }
}

template <std::size_t Size, std::size_t Taps>
[[gnu::flatten]] void collect_taps(std::byte* patches, const WarpImage& image, WarpPlaces& places, std::size_t begin,
                                   std::size_t end) {
    std::array<PerRunPixel<std::int32_t>, Taps> columns;
    std::array<PerRunPixel<std::int32_t>, Taps> rows;
    for (std::size_t tap = 0; tap < Taps; ++tap) {
        find_taps(columns[tap], places.wholes[0], tap, image.region.width, image.mode, begin, end);
        find_taps(rows[tap], places.wholes[1], tap, image.region.height, image.mode, begin, end);
    }
    const std::byte* const first = image.first;
    const Index pitch = image.pitch;
    const auto copy = [&](bool has_constant) WEFT_IN_LOOP {
        for (std::size_t k = begin; k < end; ++k) {
            places.offsets[k] = static_cast<std::int32_t>(k * Taps * Size);
            repeat<Taps * Taps>([&](std::size_t tap) WEFT_IN_LOOP {
                const Index x = columns[tap % Taps][k];
                const Index y = rows[tap / Taps][k];
                std::memcpy(patches + tap / Taps * patch_pitch + (k * Taps + tap % Taps) * Size,
                            has_constant && (x | y) < 0 ? image.constant.data() : first + y * pitch + x * Index{Size},
                            Size);
            });
        }
    };
    image.mode == BorderMode::CONSTANT ? copy(true) : copy(false);
}

template <std::size_t Size>
void fill_with_constant(std::byte* to, const WarpImage& image, std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; k += warp_group) {
        std::memcpy(to + k * Size, image.constant.data(), warp_group * Size);
    }
}

} // namespace weft::detail::inline WEFT_ISA
