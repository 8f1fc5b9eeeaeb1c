#pragma once

#include "../support/edges.hpp"

#include <weft/core/sampling.hpp>

#include <functional>

// Resizing by its formulas, in doubles.
namespace test::resizing {

using weft::Alignment;
using weft::BorderMode;
using weft::Interpolation;

struct Tap {
    Index pixel;
    double weight;
};

/// An output pixel's taps. One outside the image stands for a constant.
using Taps = std::vector<Tap>;
using Axis = std::vector<Taps>;

inline double keys(double x, double a) {
    x = std::abs(x);
    if (x <= 1) {
        return (a + 2) * x * x * x - (a + 3) * x * x + 1;
    }
    return x < 2 ? a * x * x * x - 5 * a * x * x + 8 * a * x - 4 * a : 0;
}

inline Index nearest_pixel(Index i, Index n, Index m, Alignment alignment = Alignment::centres) {
    if (alignment == Alignment::corners) {
        return m == 1 ? 0 : (2 * i * (n - 1) + m - 1) / (2 * (m - 1));
    }
    return alignment == Alignment::centres ? (2 * i + 1) * n / (2 * m) : i * n / m;
}

inline Taps taps_of(Index i, Index n, Index m, Interpolation how, Alignment alignment, BorderMode mode) {
    using enum Interpolation;
    if (how == nearest) {
        return {{nearest_pixel(i, n, m, alignment), 1}};
    }
    const auto real = [](Index whole) { return static_cast<double>(whole); };
    const bool aligns_corners = alignment == Alignment::corners && how != area;
    const double ratio =
        aligns_corners ? real(m == 1 ? 0 : n - 1) / real(std::max<Index>(m - 1, 1)) : real(n) / real(m);
    const double at = alignment == Alignment::centres || how == area ? (real(i) + 0.5) * ratio - 0.5 : real(i) * ratio;
    const bool is_antialiased = how == antialiased_linear || how == antialiased_cubic;
    const double width = how == linear || how == cubic ? 1 : std::max(ratio, 1.0);
    Taps taps;
    double total = 0;
    for (auto j = static_cast<Index>(at - 2 * width) - 2; real(j) < at + 2 * width + 2; ++j) {
        const double x = (real(j) - at) / width;
        double weight = how == linear || how == antialiased_linear ? std::max(1 - std::abs(x), 0.0)
                                                                   : keys(x, is_antialiased ? -0.5 : -0.75);
        if (how == area) {
            weight = std::max(std::min(real(j) + 0.5, at + ratio / 2) - std::max(real(j) - 0.5, at - ratio / 2), 0.0);
        }
        if (std::abs(weight) > 1e-11 && (!is_antialiased || (j >= 0 && j < n))) {
            taps.push_back({reference::bordered(j, n, mode), weight});
            total += weight;
        }
    }
    std::ranges::for_each(taps, [&](Tap& tap) { tap.weight /= total; });
    return taps;
}

inline Axis axis_of(Index m, const std::function<Taps(Index)>& taps_at) {
    Axis axis;
    for (Index i = 0; i < m; ++i) {
        axis.push_back(taps_at(i));
    }
    return axis;
}

inline Axis axis_of(Index n, Index m, Interpolation how, Alignment alignment = Alignment::centres,
                    BorderMode mode = BorderMode::REPLICATE) {
    return axis_of(m, [&](Index i) { return taps_of(i, n, m, how, alignment, mode); });
}

/// For a region whose ends are in thirds of a pixel, and options that are all set.
inline Axis axis_over(const Indices& thirds, Index n, Index m, Interpolation how,
                      const weft::SamplingOptions& options) {
    const bool aligns_corners = options.alignment == Alignment::corners;
    const Index steps = aligns_corners ? std::max<Index>(m - 1, 1) : m;
    const Index length = thirds[1] - thirds[0] - (aligns_corners ? 3 : 0);
    const auto real = [](Index whole) { return static_cast<double>(whole); };
    return axis_of(m, [&](Index i) {
        const double at = real(2 * steps * thirds[0] + 2 * i * length +
                               (options.alignment == Alignment::centres ? length - 3 * m : 0)) /
                          real(6 * steps);
        if (how == Interpolation::nearest) {
            const std::array pixels{std::floor(at + 0.5), std::ceil(at - 0.5), std::floor(at), std::ceil(at)};
            const double pixel = pixels[static_cast<std::size_t>(options.nearest.value_or(weft::NearestPixel::up))];
            return Taps{{std::clamp<Index>(static_cast<Index>(pixel), 0, n - 1), 1}};
        }
        const bool is_antialiased = how == Interpolation::antialiased_linear;
        const double width = is_antialiased ? std::max(real(length) / real(3 * steps), 1.0) : 1;
        Taps taps;
        double total = 0;
        for (Index j = -3; j < n + 3; ++j) {
            const double x = std::abs(real(j) - at) / width;
            const double weight =
                how == Interpolation::cubic ? keys(x, options.cubic_coefficient.value_or(0)) : std::max(1 - x, 0.0);
            if (weight != 0 && ((j >= 0 && j < n) || (!is_antialiased && !options.excludes_outside))) {
                taps.push_back({std::clamp<Index>(j, 0, n - 1), weight});
                total += weight;
            }
        }
        std::ranges::for_each(taps, [&](Tap& tap) { tap.weight /= total; });
        return taps;
    });
}

inline Taps gaussian_at(Index centre, Index n, BorderMode mode) {
    Taps taps;
    for (Index j = centre - 2; const double weight : {1, 4, 6, 4, 1}) {
        taps.push_back({reference::bordered(j++, n, mode), weight / 16});
    }
    return taps;
}

inline Axis halved(Index n) {
    return axis_of((n + 1) / 2, [&](Index i) { return gaussian_at(2 * i, n, BorderMode::REFLECT_101); });
}

/// Twice the Gaussian of a row with a zero after each pixel.
inline Axis doubled(Index n, Index m) {
    return axis_of(m, [&](Index i) {
        Taps taps = gaussian_at(i, 2 * n, BorderMode::REFLECT_101);
        std::erase_if(taps, [](const Tap& tap) { return tap.pixel % 2 != 0; });
        std::ranges::for_each(taps, [](Tap& tap) { tap = {tap.pixel / 2, 2 * tap.weight}; });
        return taps;
    });
}

/// The same taps in a part of an image, which starts at `first`.
inline Axis shifted(Axis axis, Index first, Index step = 1) {
    for (Taps& taps : axis) {
        std::ranges::for_each(taps, [&](Tap& tap) { tap.pixel = first + step * tap.pixel; });
    }
    return axis;
}

struct Weighed {
    double value = 0;
    /// The largest of its pixels, which bounds what floats can lose.
    double size = 0;
};

inline Weighed weigh(const Taps& across, const Taps& down, const std::function<double(Index x, Index y)>& pixel) {
    Weighed sum;
    for (const Tap& row : down) {
        for (const Tap& column : across) {
            const double value = pixel(column.pixel, row.pixel);
            sum = {sum.value + value * column.weight * row.weight, std::max(sum.size, std::abs(value))};
        }
    }
    return sum;
}

/// A side of every kind: tiny, around a register, and long.
inline Index draw_side(Random& random, Index most) {
    return std::min(random.pick<Index>({1, random.between(2, 5), random.between(6, 40), random.between(6, 40),
                                        random.between(40, 200), random.between(1, most)}),
                    most);
}

/// Often one in a simple ratio to `side`.
inline Index draw_new_side(Random& random, Index side, Index most) {
    const auto simple = random.pick<Index>({side, side / 2, side / 3, 2 * side, 2 * side / 3});
    return random.one_in(3) ? std::clamp<Index>(simple, 1, most) : draw_side(random, most);
}

} // namespace test::resizing
