#pragma once

#include "../support/random.hpp"

#include <weft/core/warp_options.hpp>

#include <functional>

// Warps by their definition, in doubles, and random ones to try.
namespace test::warps {

using weft::BorderMode;
using weft::ImagePoint;
using weft::ImageSize;

/// One channel of an image, with its border.
struct Plane {
    std::function<double(Index x, Index y)> pixel;
    ImageSize size;
    BorderMode mode;
    double constant;

    double at(double x, double y) const {
        const bool is_inside =
            x >= 0 && y >= 0 && x < static_cast<double>(size.width) && y < static_cast<double>(size.height);
        if (!is_inside && (mode == BorderMode::CONSTANT || mode == BorderMode::UNDEFINED)) {
            return constant;
        }
        return pixel(folded(x, size.width), folded(y, size.height));
    }

    Index folded(double place, Index length) const {
        const auto last = static_cast<double>(length - 1);
        return static_cast<Index>(mode == BorderMode::REFLECT_101 && length > 1
                                      ? std::abs(std::remainder(place, 2 * last))
                                      : std::clamp(place, 0.0, last));
    }
};

enum class Fetch { floor, nearest, linear };

inline double sample(const Plane& plane, ImagePoint point, Fetch sampling) {
    const auto limited = [&](double value) {
        return (std::isnan(value) ? -0x1.8p30 : std::clamp(value, -0x1.8p30, 0x1.8p30)) +
               (sampling == Fetch::nearest ? 0.5 : 0);
    };
    const double x = std::floor(limited(point.x));
    const double y = std::floor(limited(point.y));
    const double right = sampling == Fetch::linear ? limited(point.x) - x : 0;
    const double down = sampling == Fetch::linear ? limited(point.y) - y : 0;
    return (1 - down) * ((1 - right) * plane.at(x, y) + right * plane.at(x + 1, y)) +
           down * ((1 - right) * plane.at(x, y + 1) + right * plane.at(x + 1, y + 1));
}

/// Floats in the tests are within this of 0.
inline constexpr double float_range = 1000;

/// Integers must be the rounded formula, except near a tie. A point within `doubt` of a step may fall on either side.
inline bool is_sampled(double actual, bool is_float, const Plane& plane, ImagePoint point, Fetch sampling,
                       double doubt) {
    const double rounding = is_float ? 5e-7 * float_range : 0.55;
    const double allowed = sampling == Fetch::linear ? rounding : 0;
    const auto matches = [&](double x, double y) {
        return std::abs(actual - sample(plane, {point.x + x, point.y + y}, sampling)) <= allowed;
    };
    return matches(0, 0) || matches(doubt, doubt) || matches(-doubt, doubt) || matches(doubt, -doubt);
}

using Rows = std::array<double, 9>;

inline ImagePoint moved(const Rows& m, Index column, Index row) {
    const auto x = static_cast<double>(column);
    const auto y = static_cast<double>(row);
    const double z = m[6] * x + m[7] * y + m[8];
    return {(m[0] * x + m[1] * y + m[2]) / z, (m[3] * x + m[4] * y + m[5]) / z};
}

/// From -range to range, in steps so coarse that a float holds it and that sums of products are exact.
inline double coarse(Random& random, double range) {
    const Index steps = random.one_in(4) ? 4 : 65536;
    return static_cast<double>(random.between(-steps, steps)) / static_cast<double>(steps) * range;
}

/// Some keep to the middle of a wide image, and others leave it far behind or cross the horizon.
inline Rows random_rows(Random& random, bool has_perspective) {
    const auto wild = random.pick<double>({0x1p-6, 0x1p-6, 0.25, 2, 64});
    for (;;) {
        const Rows rows{0.5 + coarse(random, wild),
                        coarse(random, wild),
                        2 + coarse(random, 16 * wild),
                        coarse(random, wild / 4),
                        0.5 + coarse(random, wild),
                        1 + coarse(random, 16 * wild),
                        has_perspective ? coarse(random, wild / 64) : 0,
                        has_perspective ? coarse(random, wild / 8) : 0,
                        1};
        if (weft::PerspectiveMatrix(rows).inverse().status()) {
            return rows;
        }
    }
}

inline weft::AffineMatrix affine_of(const Rows& m) { return weft::AffineMatrix({m[0], m[1], m[2], m[3], m[4], m[5]}); }

inline ImageSize random_size(Random& random) {
    const auto width =
        random.pick<Index>({1, 2, random.between(3, 17), random.between(16, 70), random.between(120, 170)});
    return {width, random.between(1, width < 20 && random.one_in(3) ? 40 : 6)};
}

/// For a map into an axis of that length: with `is_tame` inside it, else anything at all.
inline float random_place(Random& random, Index length, bool is_tame) {
    const double middle = static_cast<double>(length - 1) / 2;
    if (!is_tame && random.one_in(8)) {
        const auto any = random.value<float>();
        // A coordinate is rounded to 2^-32.
        return std::abs(any) < 1e-9F ? 0 : any;
    }
    return static_cast<float>(middle + coarse(random, is_tame ? std::max(middle - 2, 0.0) : middle + 3));
}

} // namespace test::warps
