#pragma once

#include "../support/array.hpp"
#include "../support/edges.hpp"

#include <weft/core/feature_options.hpp>

#include <numbers>

// Edges and corners, pixel by pixel from their definitions.
namespace test::features {

using weft::Border;
using weft::BorderMode;
using weft::FeaturePoint;
using Points = std::vector<FeaturePoint>;

struct Plane {
    Plane(Index columns, Index rows, const std::function<double(Index, Index)>& make) : width(columns), height(rows) {
        for (Index k = 0; k < width * height; ++k) {
            values.push_back(make(k % width, k / width));
        }
    }

    bool holds(Index x, Index y, Index margin = 0) const {
        return std::min({x, y, width - 1 - x, height - 1 - y}) >= margin;
    }
    double& operator()(Index x, Index y) { return values[static_cast<std::size_t>(y * width + x)]; }

    double at(Index x, Index y, const Border& border = BorderMode::CONSTANT) const {
        if (!holds(x, y) && border.mode == BorderMode::CONSTANT) {
            return border.constant;
        }
        return values[static_cast<std::size_t>(reference::bordered(y, height, border.mode) * width +
                                               reference::bordered(x, width, border.mode))];
    }

    bool operator==(const Plane&) const = default;

    Index width;
    Index height;
    std::vector<double> values;
};

template <class T>
Plane plane_in(const Array& array) {
    return {array.extents()[0], array.extents()[1], [&](Index x, Index y) { return array.get<T>({x, y}); }};
}

inline void store(const Array& array, const Plane& image) {
    Box(array.extents()).for_each([&](const Indices& at) {
        *array.address_of(at) = static_cast<std::byte>(static_cast<int>(image.at(at[0], at[1])));
    });
}

/// Noise, tiles with clean steps and ties, or waves, of any contrast.
inline Plane any_picture(Random& random, Index width, Index height) {
    const Index kind = random.between(0, 2);
    const Index side = random.between(2, 12);
    const auto contrast = random.pick<Index>({255, 255, 60, 12});
    const std::uint64_t seed = random.bits();
    return {width, height, [&](Index x, Index y) {
                const double wave = std::sin(static_cast<double>(2 * x + y) / 6) *
                                    std::cos(static_cast<double>(y) / static_cast<double>(side));
                if (kind == 2) {
                    return std::floor(static_cast<double>(contrast - 3) * (wave + 1) / 2) +
                           static_cast<double>(random.between(0, 3));
                }
                const auto tile = static_cast<std::uint64_t>(kind == 0 ? y * width + x : y / side * width + x / side);
                const Index level = Random(seed + tile).between(0, contrast);
                return static_cast<double>(seed % 4 == 0 && level > contrast / 2 ? contrast : level);
            }};
}

inline Indices any_size(Random& random) {
    const auto side = [&](Index most) {
        return random.pick<Index>({random.between(1, 9), random.between(7, 40), 64, random.between(30, most)});
    };
    return {side(200), side(50)};
}

inline Border any_border(Random& random) {
    return {static_cast<BorderMode>(random.between(0, 3)), random.between(0, 255)};
}

inline std::array<Plane, 2> sobel_of(const Plane& image, Index size, const Border& border) {
    const std::vector<std::vector<double>> smoothing{{1, 2, 1}, {1, 4, 6, 4, 1}, {1, 6, 15, 20, 15, 6, 1}};
    const std::vector<std::vector<double>> difference{{-1, 0, 1}, {-1, -2, 0, 2, 1}, {-1, -4, -5, 0, 5, 4, 1}};
    const auto filtered = [&](const std::vector<double>& across, const std::vector<double>& down) {
        return Plane(image.width, image.height, [&](Index x, Index y) {
            double sum = 0;
            for (Index k = 0; k < size * size; ++k) {
                sum += across[static_cast<std::size_t>(k % size)] * down[static_cast<std::size_t>(k / size)] *
                       image.at(x + k % size - size / 2, y + k / size - size / 2, border);
            }
            return sum;
        });
    };
    const auto which = static_cast<std::size_t>(size / 2 - 1);
    return {filtered(difference[which], smoothing[which]), filtered(smoothing[which], difference[which])};
}

/// 255 for a strong pixel of a ridge, and 1 for a weak one.
inline Plane ridges_of(const Plane& image, const weft::CannyOptions& options, bool is_acl, const Border& border) {
    const auto gradients = sobel_of(image, options.gradient_size, border);
    const Plane strength(image.width, image.height, [&](Index x, Index y) {
        const auto [gx, gy] = std::pair(gradients[0].at(x, y), gradients[1].at(x, y));
        const double length = std::sqrt(gx * gx + gy * gy);
        const double l2 = is_acl || options.gradient_size == 7 ? std::round(length) : length;
        return options.norm == weft::GradientNorm::l1 ? std::abs(gx) + std::abs(gy) : l2;
    });
    return {image.width, image.height, [&](Index x, Index y) {
                const auto [gx, gy] = std::pair(gradients[0].at(x, y), gradients[1].at(x, y));
                const double tangent = 13573 * 0x1p-15;
                const Index dy = std::abs(gy) > tangent * std::abs(gx) ? 1 : 0;
                const Index sign = dy == 0 || gx * gy > 0 ? 1 : -1;
                const Index dx = std::abs(gy) > (2 + tangent) * std::abs(gx) ? 0 : sign;
                const double own = strength.at(x, y);
                const double later = strength.at(x + dx, y + dy);
                const bool is_ridge =
                    own > options.low && own > strength.at(x - dx, y - dy) &&
                    (own > later || (own == later && (is_acl || dx * dy == 0))) &&
                    image.holds(x, y, border.mode == BorderMode::UNDEFINED ? options.gradient_size / 2 + 1 : 0);
                return (is_ridge ? 1 : 0) * (own > options.high ? 255 : 1);
            }};
}

inline Plane edges_of(const Plane& image, const weft::CannyOptions& options, bool is_acl = false,
                      const Border& border = {}) {
    Plane marks = ridges_of(image, options, is_acl, border);
    std::vector<std::pair<Index, Index>> open;
    for (Index k = 0; k < image.width * image.height; ++k) {
        if (marks.at(k % image.width, k / image.width) == 255) {
            open.emplace_back(k % image.width, k / image.width);
        }
    }
    for (std::size_t next = 0; next < open.size(); ++next) {
        for (Index k = 0; k < 9; ++k) {
            if (const auto [x, y] = std::pair(open[next].first + k % 3 - 1, open[next].second + k / 3 - 1);
                marks.at(x, y) == 1) {
                marks(x, y) = 255;
                open.emplace_back(x, y);
            }
        }
    }
    std::ranges::replace(marks.values, 1, 0);
    return marks;
}

inline weft::CannyOptions any_canny(Random& random) {
    const Index size = 2 * random.between(1, 3) + 1;
    const auto threshold = [&] {
        return static_cast<double>(random.between(0, random.pick<Index>({30, 200, 900})) << (7 * (size - 3) / 4));
    };
    const double low = threshold() / 3;
    return {low, low + threshold(), size, static_cast<weft::GradientNorm>(random.between(0, 1))};
}

/// Whether a pixel is above its neighbours, or equals those before or after it that it may.
inline bool is_peak(const Plane& scores, Index x, Index y, std::array<bool, 2> may_tie) {
    for (Index k = 0; k < 9; ++k) {
        const double other = scores.at(x + k % 3 - 1, y + k / 3 - 1);
        if (k != 4 && (other > scores.at(x, y) || (other == scores.at(x, y) && !may_tie[k < 4 ? 0 : 1]))) {
            return false;
        }
    }
    return true;
}

inline Points points_where(const Plane& scores, const std::function<bool(Index, Index)>& is_listed) {
    Points points;
    for (Index k = 0; k < scores.width * scores.height; ++k) {
        if (const auto [x, y] = std::pair(k % scores.width, k / scores.width); is_listed(x, y)) {
            points.push_back({static_cast<float>(x), static_cast<float>(y), static_cast<float>(scores.at(x, y))});
        }
    }
    return points;
}

/// The largest threshold at which a pixel is a corner, or -1.
inline double fast_score(const Plane& image, Index x, Index y) {
    const Indices across{0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
    const Indices down{-3, -3, -2, -1, 0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3};
    double best = 0;
    for (std::size_t arc = 0; arc < 32 && image.holds(x, y, 3); ++arc) {
        double least = 255;
        for (std::size_t k = arc; k < arc + 9; ++k) {
            least = std::min(least,
                             (arc < 16 ? 1 : -1) * (image.at(x + across[k % 16], y + down[k % 16]) - image.at(x, y)));
        }
        best = std::max(best, least);
    }
    return best - 1;
}

inline Points fast_corners_of(const Plane& image, const weft::FastOptions& options, bool is_acl = false) {
    const Plane all(image.width, image.height, [&](Index x, Index y) { return fast_score(image, x, y); });
    const auto passes = [&](Index x, Index y) { return all.at(x, y) >= static_cast<double>(options.threshold); };
    const Plane scores(image.width, image.height, [&](Index x, Index y) { return passes(x, y) ? all.at(x, y) : 0; });
    if (!options.suppresses) {
        return points_where(
            is_acl ? Plane(image.width, image.height, [](Index /*x*/, Index /*y*/) { return 1; }) : scores, passes);
    }
    return points_where(scores, [&](Index x, Index y) {
        return scores.at(x, y) > 0 && image.holds(x, y, is_acl ? 4 : 3) && is_peak(scores, x, y, {is_acl, false});
    });
}

/// The scores, and the size of the terms that cancel in each.
inline std::array<Plane, 2> corner_scores_of(const Plane& image, const weft::CornerScoring& scoring) {
    const auto gradients = sobel_of(image, scoring.gradient_size, scoring.border);
    const Index side = scoring.block_size;
    const double scale = 1 / (255 * std::exp2(scoring.gradient_size - 1) * static_cast<double>(side));
    const auto sums = [&](std::size_t first, std::size_t second) {
        return Plane(image.width, image.height, [&](Index x, Index y) {
            double sum = 0;
            for (Index k = 0; k < side * side; ++k) {
                const auto at = [&](std::size_t axis) {
                    return scale *
                           gradients[axis].at(x + k % side - side / 2, y + k / side - side / 2, scoring.border.mode);
                };
                sum += at(first) * at(second);
            }
            return sum;
        });
    };
    const std::array all{sums(0, 0), sums(0, 1), sums(1, 1)};
    const bool is_harris = scoring.measure == weft::CornerMeasure::harris;
    const auto trace = [&](Index x, Index y) { return all[0].at(x, y) + all[2].at(x, y); };
    const auto score = [&](Index x, Index y) {
        const double determinant = all[0].at(x, y) * all[2].at(x, y) - all[1].at(x, y) * all[1].at(x, y);
        return is_harris ? determinant - scoring.sensitivity * trace(x, y) * trace(x, y)
                         : (trace(x, y) - std::hypot(all[0].at(x, y) - all[2].at(x, y), 2 * all[1].at(x, y))) / 2;
    };
    return {Plane(image.width, image.height, score), Plane(image.width, image.height, [&](Index x, Index y) {
                return std::pow(trace(x, y), is_harris ? 2 : 1);
            })};
}

inline weft::CornerScoring any_scoring(Random& random) {
    return {static_cast<weft::CornerMeasure>(random.between(0, 1)), random.pick<Index>({1, 2, 3, 3, 5, 7, 12}),
            2 * random.between(1, 3) + 1, 0.06F, any_border(random)};
}

inline Points strongest_of(const Plane& scores, const weft::PeakSelection& selection,
                           std::array<bool, 2> may_tie = {true, true}, Index margin = 1) {
    const double least =
        std::max(selection.threshold, scores.values.empty() ? 0 : selection.quality * std::ranges::max(scores.values));
    const Points peaks = points_where(scores, [&](Index x, Index y) {
        return scores.at(x, y) > least && scores.holds(x, y, margin) && is_peak(scores, x, y, may_tie);
    });
    std::vector<std::pair<float, std::size_t>> order;
    for (const FeaturePoint& peak : peaks) {
        order.emplace_back(-peak.score, order.size());
    }
    std::ranges::sort(order);
    Points kept;
    for (const auto& [unused, number] : order) {
        const FeaturePoint peak = peaks[number];
        if (std::ranges::none_of(kept, [&](const FeaturePoint& other) {
                return std::hypot(double{peak.x - other.x}, double{peak.y - other.y}) < selection.min_distance;
            })) {
            kept.push_back(peak);
        }
    }
    return kept;
}

inline weft::PeakSelection any_selection(Random& random) {
    return {random.pick<double>({0, 0.01, 0.3, 1}), random.pick<double>({0, 1, 1.5, 5, 9.3, 70, 1e200}),
            random.pick<double>({0, 0, 1e-4})};
}

} // namespace test::features
