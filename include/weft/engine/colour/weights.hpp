#pragma once

#include <weft/core/colour.hpp>

// The colour matrices in fixed point.
namespace weft::detail {

inline constexpr int to_rgb_weight_bits = 13;
inline constexpr int to_rgb_sum_bits = 6;
inline constexpr int to_yuv_weight_bits = 15;

/// For Y, U and V less 128. Green's terms are subtracted.
struct WeightsToRgb {
    std::int16_t luma;
    std::int16_t red_v;
    std::int16_t green_u;
    std::int16_t green_v;
    std::int16_t blue_u;
    /// The grey of a Y of 128, and a half for rounding.
    std::int16_t middle;
};

/// These are in the order of the channels, so one loop serves RGB and BGR.
struct WeightsToYuv {
    /// Luma is (a * first + b * green) * p + (c * third + d * green) * q. In this form x86 needs no widening.
    std::array<std::int8_t, 4> abcd;
    std::array<std::int16_t, 2> pq;
    std::int16_t black;
    /// For the first and the third channel less green, so greys have no chroma.
    std::array<std::int16_t, 2> u;
    std::array<std::int16_t, 2> v;
};

struct ColourWeights {
    WeightsToRgb to_rgb;
    WeightsToYuv to_yuv;
};

constexpr std::int16_t fixed_point(double value, int bits) {
    return static_cast<std::int16_t>(value * (1 << bits) + (value < 0 ? -0.5 : 0.5));
}

/// `red` and `blue` are their shares of luma. The factors give its weights to within 2, and their sum exactly.
constexpr ColourWeights weights_from(double red, double blue, bool is_limited, const std::array<std::int8_t, 4>& abcd,
                                     const std::array<std::int16_t, 2>& pq) {
    const double luma_scale = is_limited ? 219 / 255.0 : 1;
    const double half = is_limited ? 112 / 255.0 : 0.5;
    const std::int16_t black = is_limited ? 16 : 0;
    const double green = 1 - red - blue;
    const double red_v = (1 - red) / half;
    const double blue_u = (1 - blue) / half;
    const auto to_rgb = [](double weight) { return fixed_point(weight, to_rgb_weight_bits); };
    const auto to_yuv = [](double weight) { return fixed_point(weight, to_yuv_weight_bits); };
    return {{to_rgb(1 / luma_scale), to_rgb(red_v), to_rgb(blue_u * blue / green), to_rgb(red_v * red / green),
             to_rgb(blue_u), fixed_point((128 - black) / luma_scale + 0.5, to_rgb_sum_bits)},
            {abcd, pq, black, {to_yuv(-red / blue_u), to_yuv(half)}, {to_yuv(half), to_yuv(-blue / red_v)}}};
}

/// By YuvMatrix.
inline constexpr std::array matrix_weights{weights_from(0.299, 0.114, true, {47, 8, 10, 47}, {179, 321}),
                                           weights_from(0.299, 0.114, false, {3, 5, 9, 7}, {3266, 415}),
                                           weights_from(0.2126, 0.0722, true, {68, 21, 1, 9}, {88, 2031}),
                                           weights_from(0.2126, 0.0722, false, {9, 7, 13, 99}, {774, 182})};

constexpr ColourWeights weights_of(YuvMatrix matrix, ChannelOrder order) {
    ColourWeights weights = matrix_weights[static_cast<std::size_t>(matrix)];
    if (auto& [abcd, pq, black, u, v] = weights.to_yuv; is_blue_first(order)) {
        abcd = {abcd[2], abcd[3], abcd[0], abcd[1]};
        pq = {pq[1], pq[0]};
        u = {u[1], u[0]};
        v = {v[1], v[0]};
    }
    return weights;
}

/// Grey is the Y of full range.
constexpr ColourWeights weights_of(GreyWeights weights, ChannelOrder order) {
    return weights_of(weights == GreyWeights::bt601 ? YuvMatrix::bt601_full : YuvMatrix::bt709_full, order);
}

} // namespace weft::detail
