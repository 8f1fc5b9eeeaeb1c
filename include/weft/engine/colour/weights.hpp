#pragma once

#include <weft/core/colour.hpp>

// The colour matrices in fixed point.
namespace weft::detail {

/// For each channel of the result: the weights of three channels, then a constant.
using ColourWeights = std::array<std::array<std::int16_t, 4>, 3>;

/// The fraction bits of the weights, and of the sums that the constants are added to.
inline constexpr int to_rgb_weight_bits = 13;
inline constexpr int to_rgb_sum_bits = 6;
inline constexpr int to_yuv_weight_bits = 15;
inline constexpr int to_yuv_sum_bits = 7;

constexpr std::int16_t fixed_point(double value, int bits) {
    return static_cast<std::int16_t>(value * (1 << bits) + (value < 0 ? -0.5 : 0.5));
}

struct YuvDefinition {
    /// Their shares of luma.
    double red;
    double blue;
    /// How many codes a step of RGB is worth.
    double luma_scale = 1;
    double chroma_scale = 1;
    double black = 0;

    /// The weights are for Y, U and V less 128. Those of green's U and V are to be subtracted.
    constexpr ColourWeights to_rgb() const {
        const auto weight = [](double value) { return fixed_point(value, to_rgb_weight_bits); };
        const double red_v = 2 * (1 - red) / chroma_scale;
        const double blue_u = 2 * (1 - blue) / chroma_scale;
        const double green = 1 - red - blue;
        const std::int16_t luma = weight(1 / luma_scale);
        const std::int16_t middle = fixed_point((128 - black) / luma_scale + 0.5, to_rgb_sum_bits);
        return {{{luma, 0, weight(red_v), middle},
                 {luma, weight(blue_u * blue / green), weight(red_v * red / green), middle},
                 {luma, weight(blue_u), 0, middle}}};
    }

    /// Green takes up the others' rounding, which keeps greys exact.
    constexpr ColourWeights to_yuv() const {
        const auto row = [](double of_red, double of_blue, double total, double origin) {
            const std::int16_t first = fixed_point(of_red, to_yuv_weight_bits);
            const std::int16_t last = fixed_point(of_blue, to_yuv_weight_bits);
            const auto rest = static_cast<int>(total * (1 << to_yuv_weight_bits)) - first - last;
            return std::array{first, static_cast<std::int16_t>(rest), last, fixed_point(origin + 0.5, to_yuv_sum_bits)};
        };
        const double half = chroma_scale / 2;
        return {row(red * luma_scale, blue * luma_scale, luma_scale, black),
                row(-half * red / (1 - blue), half, 0, 128), row(half, -half * blue / (1 - red), 0, 128)};
    }
};

/// By YuvMatrix.
inline constexpr std::array<YuvDefinition, 4> yuv_definitions{{{0.299, 0.114, 219 / 255.0, 224 / 255.0, 16},
                                                               {0.299, 0.114},
                                                               {0.2126, 0.0722, 219 / 255.0, 224 / 255.0, 16},
                                                               {0.2126, 0.0722}}};

constexpr ColourWeights weights_to_rgb(YuvMatrix matrix) {
    return yuv_definitions[static_cast<std::size_t>(matrix)].to_rgb();
}

/// In the order of the channels, so that one loop serves RGB and BGR.
constexpr ColourWeights weights_to_yuv(YuvMatrix matrix, ChannelOrder order) {
    ColourWeights weights = yuv_definitions[static_cast<std::size_t>(matrix)].to_yuv();
    for (auto& row : weights) {
        std::swap(row[0], row[is_blue_first(order) ? 2 : 0]);
    }
    return weights;
}

/// Grey is the Y of full range.
constexpr ColourWeights weights_to_grey(GreyWeights weights, ChannelOrder order) {
    return weights_to_yuv(weights == GreyWeights::bt601 ? YuvMatrix::bt601_full : YuvMatrix::bt709_full, order);
}

} // namespace weft::detail
