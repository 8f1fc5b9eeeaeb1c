#pragma once

#include <weft/engine/features/lanes.hpp>
#include <weft/simd/short_products.hpp>

// The loops of the tracker, which are exact in integers. calls.hpp says what each does.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index short_lanes = simd::Shorts::size;

[[gnu::flatten]] inline void load_patch(const FlowWindow& window, const std::byte* pixels, Index pitch, Index rows) {
    const Index width = window.pitch;
    std::int16_t* const patch = window.patch;
    // A row's last register runs into the next row, which is written later.
    for (Index y = 0; y < rows; ++y) {
        for (Index x = 0; x < width; x += short_lanes) {
            store_at(patch + y * width + x, load_as<std::int16_t, std::uint8_t>(pixels + y * pitch + x));
        }
    }
}

[[gnu::flatten]] inline void differentiate_patch(const FlowWindow& given) {
    using namespace simd;
    const FlowWindow window = given;
    const auto smoothed = [](Shorts ends, Shorts middle) WEFT_IN_LOOP {
        return multiply_wrapping(ends, Shorts(3)) + multiply_wrapping(middle, Shorts(10));
    };
    for (Index k = 0; k <= window.count + window.pitch; k += short_lanes) {
        const auto at = [&](Index x, Index y) WEFT_IN_LOOP { return load_at(window.patch + k + y * window.pitch + x); };
        Shorts falling = at(2, 2) - at(0, 0);
        Shorts rising = at(2, 0) - at(0, 2);
        store_at(window.patch_gradients[0] + k, smoothed(falling + rising, at(2, 1) - at(0, 1)));
        store_at(window.patch_gradients[1] + k, smoothed(falling - rising, at(1, 2) - at(1, 0)));
    }
}

template <int Shift>
WEFT_IN_LOOP inline simd::Shorts between_pixels(const std::int16_t* first, Index pitch, BilinearWeights weights) {
    return simd::weigh_four<Shift>(
        {load_at(first), load_at(first + 1), load_at(first + pitch), load_at(first + pitch + 1)}, weights);
}

/// Totals what add(k, sums) adds for each register of a window. A lane holds 32 registers' products.
template <std::size_t Count, class Add>
WEFT_IN_LOOP inline std::array<std::int64_t, Count> total_over(Index count, const Add& add) {
    using namespace simd;
    std::array<std::int64_t, Count> totals{};
    for (Index k = 0; k < count;) {
        auto sums = generate<Count>([](std::size_t /*k*/) { return Integers(0); });
        for (const Index end = std::min(k + 32 * short_lanes, count); k < end; k += short_lanes) {
            add(k, sums);
        }
        repeat<Count>([&](std::size_t which) WEFT_IN_LOOP {
            repeat<Integers::size>([&](std::size_t lane)
                                       WEFT_IN_LOOP { totals[which] += vector_of(sums[which])[lane]; });
        });
    }
    return totals;
}

[[gnu::flatten]] inline std::array<std::int64_t, 3> sample_window(const FlowWindow& given, BilinearWeights weights) {
    using namespace simd;
    const FlowWindow window = given;
    return total_over<3>(window.count, [&](Index k, auto& sums) WEFT_IN_LOOP {
        store_at(window.levels + k, between_pixels<9>(window.patch + window.pitch + 1 + k, window.pitch, weights));
        auto gradients = generate<2>([&](std::size_t axis) WEFT_IN_LOOP {
            Shorts value =
                between_pixels<14>(window.patch_gradients[axis] + k, window.pitch, weights) & load_at(window.mask + k);
            store_at(window.gradients[axis] + k, value);
            return value;
        });
        repeat<3>([&](std::size_t which) WEFT_IN_LOOP {
            sums[which] = add_products(sums[which], gradients[which / 2], gradients[(which + 1) / 2]);
        });
    });
}

WEFT_IN_LOOP inline simd::Shorts difference_at(const FlowWindow& window, Index k, BilinearWeights weights) {
    return between_pixels<9>(window.patch + k, window.pitch, weights) - load_at(window.levels + k);
}

[[gnu::flatten]] inline std::array<std::int64_t, 2> sum_mismatch(const FlowWindow& given, BilinearWeights weights) {
    const FlowWindow window = given;
    return total_over<2>(window.count, [&](Index k, auto& sums) WEFT_IN_LOOP {
        simd::Shorts difference = difference_at(window, k, weights);
        repeat<2>([&](std::size_t axis) WEFT_IN_LOOP {
            sums[axis] = simd::add_products(sums[axis], difference, load_at(window.gradients[axis] + k));
        });
    });
}

[[gnu::flatten]] inline std::int64_t sum_distance(const FlowWindow& given, BilinearWeights weights) {
    using namespace simd;
    const FlowWindow window = given;
    return -total_over<1>(window.count, [&](Index k, auto& sums) WEFT_IN_LOOP {
        sums[0] = add_products(sums[0], as<std::int16_t>(unsigned_magnitude(difference_at(window, k, weights))),
                               load_at(window.mask + k));
    })[0];
}

template <class = void>
inline constexpr FlowLoops flow_loops{load_patch, differentiate_patch, sample_window, sum_mismatch, sum_distance};

} // namespace weft::detail::inline WEFT_ISA
