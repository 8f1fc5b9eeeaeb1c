#pragma once

#include <weft/core/image_options.hpp>
#include <weft/core/index.hpp>

#include <utility>

// The masks that have names.
namespace weft::detail {

template <std::size_t Size>
inline constexpr auto binomial_weights = [] {
    std::array<int, Size> weights{1};
    for (std::size_t i = 1; i < Size; ++i) {
        weights[i] = weights[i - 1] * static_cast<int>(Size - i) / static_cast<int>(i);
    }
    return weights;
}();

/// A derivative's weights along its direction, and across it.
template <std::size_t Size>
struct GradientWeights {
    std::array<int, Size> difference;
    std::array<int, Size> smoothing;
};

/// Three weights, spread by binomials to `Size`.
template <std::size_t Size>
constexpr GradientWeights<Size> smoothed(const std::array<int, 3>& difference) {
    GradientWeights<Size> weights{{}, binomial_weights<Size>};
    for (std::size_t k = 0; k < 3 * (Size - 2); ++k) {
        weights.difference[k / 3 + k % 3] += binomial_weights<Size - 2>[k / 3] * difference[k % 3];
    }
    return weights;
}

template <std::size_t Size>
inline constexpr GradientWeights<Size> sobel_weights = smoothed<Size>({-1, 0, 1});
inline constexpr GradientWeights<3> scharr_weights{{-1, 0, 1}, {3, 10, 3}};
inline constexpr GradientWeights<3> derivative_weights{{-1, 0, 1}, {0, 1, 0}};

enum class GradientMask { sobel3, sobel5, sobel7, scharr, derivative };
enum class Direction { x, y, both };

/// The sum of the second derivatives along x and y. At size 1 they are not smoothed, and the mask is 3 by 3.
template <std::size_t Size, std::size_t Side = std::max<std::size_t>(Size, 3)>
inline constexpr auto laplacian_mask = [] {
    auto [difference, smoothing] = smoothed<Side>({1, -2, 1});
    smoothing = Size == 1 ? std::array<int, Side>{0, 1, 0} : smoothing;
    std::array<std::int16_t, Side * Side> mask{};
    for (std::size_t k = 0; k < mask.size(); ++k) {
        const auto [x, y] = std::pair(k % Side, k / Side);
        mask[k] = static_cast<std::int16_t>(difference[x] * smoothing[y] + smoothing[x] * difference[y]);
    }
    return mask;
}();

/// Which pixels of a square take part: bit x + size * y.
constexpr std::uint32_t chosen_pixels(MatrixPattern pattern, std::size_t size, const std::uint8_t* mask = nullptr) {
    std::uint32_t chosen = 0;
    for (std::size_t place = 0; place < size * size; ++place) {
        const auto [x, y] = std::pair(place % size, place / size);
        const bool is_corner = x % (size - 1) == 0 && y % (size - 1) == 0;
        const bool left_out = (pattern == MatrixPattern::CROSS && x != size / 2 && y != size / 2) ||
                              (pattern == MatrixPattern::DISK && size > 3 && is_corner) ||
                              (pattern == MatrixPattern::OTHER && mask[place] != 255);
        chosen |= left_out ? 0 : 1U << place;
    }
    return chosen;
}

} // namespace weft::detail
