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

/// One register of results from pixel k on: bytes in 16-bit lanes, 16-bit integers in 32, or floats.
template <class T, std::size_t Channels>
WEFT_IN_LOOP inline auto interpolate(const std::byte* upper, const std::byte* lower, const WarpPlaces& places,
                                     std::size_t k) {
    using Lane = std::conditional_t<sizeof(T) == 1, std::int16_t, float>;
    constexpr int spare_bits = 7;
    const auto lanes_from = [](simd::Bytes loaded) WEFT_IN_LOOP {
        if constexpr (sizeof(T) == 1) {
            return simd::shift_left(simd::as<Lane>(loaded), spare_bits);
        } else {
            return sizeof(T) == 2 ? simd::to_float(simd::as<std::int32_t>(loaded)) : simd::as<float>(loaded);
        }
    };
    const auto mix = [&](auto a, auto b, auto weight) WEFT_IN_LOOP {
        if constexpr (std::same_as<T, float>) {
            return simd::between_any(a, b, weight);
        } else {
            return simd::between(a, b, weight);
        }
    };
    auto weights = generate<2>([&](std::size_t axis) WEFT_IN_LOOP {
        return simd::load_weights<Lane, std::bit_ceil(Channels)>(&places.fractions[axis][k]);
    });
    const auto along = [&](const std::byte* row) WEFT_IN_LOOP {
        auto pair =
            simd::load_neighbours<T, Channels>([&](std::size_t i) WEFT_IN_LOOP { return row + places.offsets[k + i]; });
        return mix(lanes_from(pair[0]), lanes_from(pair[1]), weights[0]);
    };
    auto value = mix(along(upper), along(lower), weights[1]);
    if constexpr (sizeof(T) == 1) {
        return simd::shift_right(value + simd::Register<Lane>(1 << (spare_bits - 1)), spare_bits);
    } else if constexpr (sizeof(T) == 2) {
        return simd::to_integer_in_range<Rounding::nearest_even>(value);
    } else {
        return value;
    }
}

template <class T, std::size_t Channels>
[[gnu::flatten]] void sample_linear(std::byte* to, const std::byte* first, Index pitch, const WarpPlaces& places,
                                    std::size_t begin, std::size_t end) {
    constexpr std::size_t size = Channels * sizeof(T);
    constexpr std::size_t step = simd::register_bytes / std::bit_ceil(size);
    const std::byte* const lower = first + pitch;
    for (std::size_t k = begin; k < end; k += std::min(step, warp_group)) {
        auto results = interpolate<T, Channels>(first, lower, places, k);
        simd::Bytes pixels;
        if constexpr (std::same_as<T, float>) {
            pixels = simd::as<std::uint8_t>(results);
        } else {
            pixels = simd::as<std::uint8_t>(simd::narrow_saturating<T>(
                results, step > warp_group ? results : interpolate<T, Channels>(first, lower, places, k + step / 2)));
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
