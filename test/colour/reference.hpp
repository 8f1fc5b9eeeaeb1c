#pragma once

#include "../support/doctest.hpp"
#include "../support/random.hpp"

#include <weft/core/colour.hpp>
#include <weft/engine/colour/weights.hpp>
#include <weft/runtime/types.hpp>

#include <functional>

// Colour conversions, one sample at a time. Each has a formula in doubles, from the standards, and a model in integers
// that must be within 0.56 of it. The library must equal the model, so its bits are the same on every instruction set.
namespace test::colour {

using weft::ChannelOrder;
using weft::Format;
using weft::YuvMatrix;

/// The value at (plane, channel, x, y).
using Samples = std::function<int(std::size_t, Index, Index, Index)>;

inline const std::vector yuv_formats{Format::NV12,    Format::NV21,    Format::IYUV,
                                     Format::YUYV422, Format::UYVY422, Format::YUV444};

inline bool is_packed(Format format) { return format == Format::YUYV422 || format == Format::UYVY422; }
inline bool is_420(Format format) { return format == Format::NV12 || format == Format::NV21 || format == Format::IYUV; }
inline bool is_rgb(Format format) { return format == Format::RGB888 || format == Format::RGBA8888; }
inline bool is_bgr(ChannelOrder order) { return order == ChannelOrder::bgr || order == ChannelOrder::bgra; }
inline Format format_of(ChannelOrder order) { return order < ChannelOrder::rgba ? Format::RGB888 : Format::RGBA8888; }

/// {channels, width, height} of each plane.
inline std::vector<Indices> plane_extents(Format format, Index width, Index height) {
    const Indices whole{1, width, height};
    const Indices quarter{1, (width + 1) / 2, (height + 1) / 2};
    switch (format) {
    case Format::NV12:
    case Format::NV21: return {whole, {2, quarter[1], quarter[2]}};
    case Format::IYUV: return {whole, quarter, quarter};
    case Format::YUV444: return {whole, whole, whole};
    case Format::U8: return {whole};
    case Format::RGB888: return {{3, width, height}};
    default: return {{is_packed(format) ? 2 : 4, width, height}};
    }
}

/// Sides around every register's and tile's.
inline std::array<Index, 2> random_size(Random& random, Index least, bool has_even_width) {
    const auto width = random.pick<Index>({random.between(least, 4), random.between(5, 40), random.between(30, 140)});
    const Index height = random.one_in(6) ? random.between(15, 36) : random.between(least, 5);
    return {has_even_width ? width + width % 2 : width, height};
}

inline int byte_of(Index value) { return static_cast<int>(std::clamp<Index>(value, 0, 255)); }

inline int checked_model(Index model, double formula) {
    if (std::abs(byte_of(model) - std::clamp(formula, 0.0, 255.0)) > 0.56) {
        FAIL("the model gives ", model, " and the formula ", formula);
    }
    return byte_of(model);
}

using Triple = std::array<int, 3>;

struct Matrix {
    explicit Matrix(YuvMatrix matrix) : fixed(weft::detail::weights_of(matrix, ChannelOrder::rgb)) {
        const bool is_601 = matrix == YuvMatrix::bt601_limited || matrix == YuvMatrix::bt601_full;
        red = is_601 ? 0.299 : 0.2126;
        blue = is_601 ? 0.114 : 0.0722;
        is_limited = matrix == YuvMatrix::bt601_limited || matrix == YuvMatrix::bt709_limited;
    }

    int rgb_of(const Triple& yuv, std::size_t channel) const {
        const double y = is_limited ? (yuv[0] - 16) * 255 / 219.0 : yuv[0];
        const double b = y + 2 * (1 - blue) * (yuv[1] - 128) * (is_limited ? 255 / 224.0 : 1);
        const double r = y + 2 * (1 - red) * (yuv[2] - 128) * (is_limited ? 255 / 224.0 : 1);
        const auto& w = fixed.to_rgb;
        const auto term = [&](std::size_t k, int weight) { return ((yuv[k] - 128) * weight) >> 7; };
        const Triple tints{term(2, w.red_v), -term(1, w.green_u) - term(2, w.green_v), term(1, w.blue_u)};
        return checked_model((term(0, w.luma) + w.middle + tints[channel]) >> 6,
                             std::array{r, (y - red * r - blue * b) / (1 - red - blue), b}[channel]);
    }

    /// From the sums of 2^shift pixels.
    int yuv_of(const Triple& sums, int shift, std::size_t channel) const {
        const auto [r, g, b] = sums;
        const double y = red * r + (1 - red - blue) * g + blue * b;
        const auto& [abcd, pq, black, u, v] = fixed.to_yuv;
        if (channel == 0) {
            const int sum = (abcd[0] * r + abcd[1] * g) * pq[0] + (abcd[2] * b + abcd[3] * g) * pq[1];
            return checked_model(((sum + (1 << 14)) >> 15) + black, is_limited ? 16 + y * 219 / 255 : y);
        }
        const double chroma = (channel == 1 ? (b - y) / (1 - blue) : (r - y) / (1 - red)) / (2 << shift);
        const auto& pair = channel == 1 ? u : v;
        return checked_model(128 + (((r - g) * pair[0] + (b - g) * pair[1] + (1 << (14 + shift))) >> (15 + shift)),
                             128 + chroma * (is_limited ? 224 / 255.0 : 1));
    }

    weft::detail::ColourWeights fixed;
    double red;
    double blue;
    bool is_limited;
};

/// The Samples of a conversion's result. Grey wants a matrix of full range.
struct Converted {
    Format from;
    Format to;
    Matrix matrix;
    ChannelOrder order;
    Index width;
    Index height;
    Samples source;

    int operator()(std::size_t plane, Index channel, Index x, Index y) const {
        if (is_rgb(to)) {
            const auto colour = static_cast<std::size_t>(is_bgr(order) ? 2 - channel : channel);
            if (channel == 3 || is_rgb(from) || from == Format::U8) {
                return channel == 3 ? 255 : source(0, is_rgb(from) ? static_cast<Index>(colour) : 0, x, y);
            }
            return matrix.rgb_of({yuv_at(0, x, y), yuv_at(1, x, y), yuv_at(2, x, y)}, colour);
        }
        if (is_packed(to)) {
            const bool is_luma = channel == (to == Format::YUYV422 ? 0 : 1);
            return is_luma ? mean(0, x, y, 0) : mean(x % 2 == 0 ? 1 : 2, x / 2 * 2, y, 1);
        }
        if (plane == 0 || to == Format::YUV444) {
            return mean(plane, x, y, 0);
        }
        const auto second = static_cast<std::size_t>(to == Format::NV21 ? 1 - channel : channel);
        return mean(plane + second, 2 * x, 2 * y, 2);
    }

private:
    int yuv_at(std::size_t channel, Index x, Index y) const {
        const auto number = static_cast<Index>(channel);
        if (is_packed(from)) {
            const Index luma = from == Format::YUYV422 ? 0 : 1;
            return channel == 0 ? source(0, luma, x, y) : source(0, 1 - luma, x / 2 * 2 + number - 1, y);
        }
        if (channel == 0 || from == Format::YUV444) {
            return source(channel, 0, x, y);
        }
        return from == Format::IYUV ? source(channel, 0, x / 2, y / 2)
                                    : source(1, from == Format::NV12 ? number - 1 : 2 - number, x / 2, y / 2);
    }

    /// Y, U or V of a block of 2^shift pixels, in which the last row and column stand for those beyond.
    int mean(std::size_t channel, Index x, Index y, int shift) const {
        if (!is_rgb(from)) {
            return (yuv_at(channel, x, y) + yuv_at(channel, x, std::min(y + shift / 2, height - 1))) / 2;
        }
        Triple sums{};
        for (Index i = 0; i < 3 << shift; ++i) {
            sums[static_cast<std::size_t>(is_bgr(order) ? 2 - i % 3 : i % 3)] +=
                source(0, i % 3, std::min(x + i / 3 % 2, width - 1), std::min(y + i / 6, height - 1));
        }
        return matrix.yuv_of(sums, shift, channel);
    }
};

/// The rounded mean of the nearest pixels that have the channel's colour.
inline int demosaiced(const std::function<int(Index, Index)>& mosaic, Index width, Index height,
                      weft::BayerPattern pattern, char colour, Index x, Index y) {
    const std::string_view tile = std::array{"rggb", "grbg", "gbrg", "bggr"}[static_cast<std::size_t>(pattern)];
    const auto has_colour = [&](Index u, Index v) {
        return tile[static_cast<std::size_t>(v % 2 * 2 + u % 2)] == colour;
    };
    int sum = 0;
    int count = 0;
    for (Index i = 0; i < 9; ++i) {
        const Index u = width - 1 - std::abs(width - 1 - std::abs(x + i % 3 - 1));
        const Index v = height - 1 - std::abs(height - 1 - std::abs(y + i / 3 - 1));
        if (has_colour(u, v) && (i == 4 || !has_colour(x, y))) {
            sum += mosaic(u, v);
            ++count;
        }
    }
    return (sum + count / 2) / std::max(count, 1);
}

/// 'r', 'g', 'b' or 'a'.
inline char colour_at(ChannelOrder order, Index channel) { return (is_bgr(order) ? "bgra" : "rgba")[channel]; }

template <class Enum>
Enum one_of_four(Random& random) {
    return static_cast<Enum>(random.between(0, 3));
}

} // namespace test::colour
