#pragma once

#include <weft/engine/warp/edges.hpp>
#include <weft/simd/between.hpp>
#include <weft/simd/scattered.hpp>

// The loops that sample an image at a run's places. With three channels they may read part of one more pixel.
namespace weft::detail::inline WEFT_ISA {

template <std::size_t Size>
[[gnu::flatten]] void sample_nearest(std::byte* to, const std::byte* first, Index /*pitch*/, const WarpPlaces& places,
                                     std::size_t begin, std::size_t end) {
    for (std::size_t k = begin; k < end; k += warp_group) {
        repeat<warp_group>([&](std::size_t i) WEFT_IN_LOOP {
            // One move is quicker than two, and the next pixel covers what it spoils.
            std::memcpy(to + (k + i) * Size, first + places.offsets[k + i],
                        i + 1 < warp_group ? std::bit_ceil(Size) : Size);
        });
    }
}

/// One register of results from pixel k on: bytes in 16-bit lanes, 16-bit integers in 32, or floats. Two Parts take
/// turns, a segment at a time.
template <class T, std::size_t Channels, std::size_t Parts = 1, std::size_t Part = 0>
WEFT_IN_LOOP inline auto interpolate(simd::RowPair rows, const WarpPlaces& places, std::size_t k) {
    using Lane = std::conditional_t<sizeof(T) == 1, std::int16_t, float>;
    constexpr std::size_t room = std::bit_ceil(Channels);
    constexpr std::size_t count = simd::segment_bytes / sizeof(Lane) / room;
    const auto offset = [&](std::size_t i)
                            WEFT_IN_LOOP { return places.offsets[k + (i / count * Parts + Part) * count + i % count]; };
    auto right = simd::load_weights<Lane, room, Parts, Part>(&places.fractions[0][k]);
    auto down = simd::load_weights<Lane, room, Parts, Part>(&places.fractions[1][k]);
    if constexpr (sizeof(T) == 1) {
        constexpr int spare_bits = 6;
        auto pairs = simd::load_scattered<2 * room>(rows, offset);
        auto along = generate<2>([&](std::size_t row) WEFT_IN_LOOP {
            auto line = simd::start_and_rise<Channels, spare_bits>(pairs[row]);
            return line[0] + simd::share_of(line[1], right);
        });
        return simd::share_of(along[0] + simd::share_of(along[1] - along[0], down),
                              simd::Register<Lane>(1 << (15 - spare_bits)));
    } else {
        auto taps = simd::load_neighbours<T, Channels>(rows, offset);
        if constexpr (sizeof(T) == 2) {
            return simd::to_integer_in_range<Rounding::nearest_even>(
                simd::between(simd::between(taps[0], taps[1], right), simd::between(taps[2], taps[3], right), down));
        } else {
            return simd::between_any(simd::between_any(taps[0], taps[1], right),
                                     simd::between_any(taps[2], taps[3], right), down);
        }
    }
}

template <class T, std::size_t Channels>
[[gnu::flatten]] void sample_linear(std::byte* to, const std::byte* first, Index pitch, const WarpPlaces& places,
                                    std::size_t begin, std::size_t end) {
    constexpr std::size_t size = Channels * sizeof(T);
    constexpr std::size_t step = simd::register_bytes / std::bit_ceil(size);
    const simd::RowPair rows{first, first + pitch};
    for (std::size_t k = begin; k < end; k += std::min(step, warp_group)) {
        simd::Bytes pixels;
        if constexpr (std::same_as<T, float>) {
            pixels = simd::as<std::uint8_t>(interpolate<T, Channels>(rows, places, k));
        } else if constexpr (step > warp_group) {
            auto results = interpolate<T, Channels>(rows, places, k);
            pixels = simd::narrow_saturating<T>(results, results);
        } else {
            pixels = simd::as<std::uint8_t>(simd::packed_parts<T>(interpolate<T, Channels, 2, 0>(rows, places, k),
                                                                  interpolate<T, Channels, 2, 1>(rows, places, k)));
        }
        if constexpr (Channels == 3) {
            simd::store_three_of_four<sizeof(T)>(to + k * size, pixels, k + step == end);
        } else if constexpr (step > warp_group) {
            simd::store_piece<warp_group, 0>(to + k, pixels);
        } else {
            simd::store(to + k * size, pixels);
        }
    }
}

template <class T, std::size_t Channels, std::size_t Size = Channels * sizeof(T)>
inline constexpr WarpSamplers samplers_for{
    {{sample_nearest<Size>, collect_taps<Size, 1>, fill_with_constant<Size>},
     {sample_linear<T, Channels>, collect_taps<Size, 2>, fill_with_constant<Size>}}};

/// From one channel up to Most.
template <class T, std::size_t Most = WarpBorder::most_channels>
inline constexpr std::array<WarpSamplers, Most> warp_samplers =
    generate_static<Most>([](auto k) { return samplers_for<T, k + 1>; });

} // namespace weft::detail::inline WEFT_ISA
