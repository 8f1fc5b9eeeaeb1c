#pragma once

#include "../support/random.hpp"

#include <weft/core/detection_options.hpp>

#include <functional>
#include <map>

// The steps of a detector by their definitions.
namespace test::detection {

using weft::BoxFormat;
using weft::BoxNumbers;
using weft::Detection;
using weft::Softening;
using weft::SuppressionOptions;

/// The indices from the best value down.
inline Indices ranking(const std::vector<double>& values, weft::TopOrder order) {
    Indices places(values.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, [&](Index one, Index other) {
        const double a = values[static_cast<std::size_t>(order == weft::TopOrder::largest ? one : other)];
        const double b = values[static_cast<std::size_t>(order == weft::TopOrder::largest ? other : one)];
        const bool are_equal = a == b || (std::isnan(a) && std::isnan(b));
        return are_equal ? one < other : a > b || std::isnan(a);
    });
    return places;
}

inline std::array<double, 4> corners_of(const BoxNumbers& box, BoxFormat format) {
    const std::array<double, 4> n{box[0], box[1], box[2], box[3]};
    switch (format) {
    case BoxFormat::any_corners:
        return {std::min(n[0], n[2]), std::min(n[1], n[3]), std::max(n[0], n[2]), std::max(n[1], n[3])};
    case BoxFormat::centre_and_size: return {n[0] - n[2] / 2, n[1] - n[3] / 2, n[0] + n[2] / 2, n[1] + n[3] / 2};
    case BoxFormat::inclusive_corners: return {n[0], n[1], n[2] + 1, n[3] + 1};
    default: return n;
    }
}

/// Boxes on a coarse grid make all but the division exact in floats.
inline float overlap_of(const BoxNumbers& one, const BoxNumbers& other, BoxFormat format) {
    const auto a = corners_of(one, format);
    const auto b = corners_of(other, format);
    const double width = std::min(a[2], b[2]) - std::max(a[0], b[0]);
    const double height = std::min(a[3], b[3]) - std::max(a[1], b[1]);
    const double joined = (a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - width * height;
    return width > 0 && height > 0 && std::isfinite(joined) ? static_cast<float>(width * height / joined) : 0;
}

inline bool is_better(const Detection& a, const Detection& b) {
    return a.score != b.score ? a.score > b.score : std::pair(a.index, a.label) < std::pair(b.index, b.label);
}

/// Of one class.
inline std::vector<Detection> survivors(std::vector<Detection> left, const SuppressionOptions& options) {
    std::erase_if(left, [&](const Detection& one) {
        return std::isnan(one.score) || (options.score_threshold && one.score <= *options.score_threshold);
    });
    std::vector<Detection> kept;
    while (!left.empty() && std::ssize(kept) < options.most_per_class) {
        const Detection best = kept.emplace_back(*std::ranges::min_element(left, is_better));
        std::vector<Detection> next;
        for (Detection one : left) {
            const float before = one.score;
            const float overlap = overlap_of(best.box, one.box, options.format);
            if (options.softening == Softening::gaussian) {
                one.score *= std::exp(-overlap * overlap / options.sigma);
            } else if (options.softening != Softening::none && overlap > options.iou_threshold) {
                one.score *= options.softening == Softening::linear ? 1 - overlap : 0;
            }
            if (one.index != best.index &&
                (options.softening == Softening::none ? overlap <= options.iou_threshold
                                                      : std::min(before, one.score) >= options.least_soft_score)) {
                next.push_back(one);
            }
        }
        left = next;
    }
    return kept;
}

/// Of one image: an entry for each class of each box.
inline std::vector<Detection> suppressed(std::vector<Detection> all, const SuppressionOptions& options) {
    std::erase_if(all, [](const Detection& one) { return std::isnan(one.score); });
    std::ranges::sort(all, is_better);
    std::map<int, std::vector<Detection>> groups;
    for (const Detection& one : all) {
        groups[options.classes_per_box == 0 ? one.label : one.index].push_back(one);
    }
    std::vector<Detection> kept;
    std::vector<Detection> leaders;
    for (const auto& group : groups) {
        options.classes_per_box == 0 ? std::ranges::copy(survivors(group.second, options), std::back_inserter(kept))
                                     : std::ranges::copy(std::vector{group.second[0]}, std::back_inserter(leaders));
    }
    std::ranges::sort(kept, is_better);
    for (const Detection& leader : survivors(leaders, options)) {
        const std::vector<Detection>& own = groups[leader.index];
        kept.push_back(leader);
        kept.insert(kept.end(), own.begin() + 1, own.begin() + std::min(options.classes_per_box, std::ssize(own)));
    }
    kept.resize(static_cast<std::size_t>(std::min(std::ssize(kept), options.most_per_image)));
    if (options.order == weft::DetectionOrder::by_class) {
        std::ranges::sort(kept, [](const Detection& a, const Detection& b) {
            return a.label != b.label ? a.label < b.label : is_better(a, b);
        });
    }
    return kept;
}

/// Corner k.
inline double decoded(const BoxNumbers& box, const BoxNumbers& deltas, const weft::BoxCoding& coding, std::size_t k) {
    const std::size_t axis = k % 2;
    const auto corners = corners_of(box, coding.format);
    const double side = corners[axis + 2] - corners[axis];
    const double centre = corners[axis] + side / 2 + double{deltas[axis]} / coding.weights[axis] * side;
    const double half =
        side / 2 *
        std::exp(std::min<double>(double{deltas[axis + 2]} / coding.weights[axis + 2], coding.largest_growth));
    const double corner =
        k < 2 ? centre - half : centre + half - (coding.format == BoxFormat::inclusive_corners ? 1 : 0);
    return coding.far_corner ? std::clamp(corner, 0.0, axis == 0 ? coding.far_corner->x : coding.far_corner->y)
                             : corner;
}

/// One channel of an image.
struct Plane {
    Index width;
    Index height;
    std::function<double(Index x, Index y)> at;

    double sample(double x, double y) const {
        if (x < -1 || y < -1 || x > static_cast<double>(width) || y > static_cast<double>(height)) {
            return 0;
        }
        x = std::clamp(x, 0.0, static_cast<double>(width - 1));
        y = std::clamp(y, 0.0, static_cast<double>(height - 1));
        const auto left = static_cast<Index>(x);
        const auto top = static_cast<Index>(y);
        const auto row = [&](Index number) {
            return std::lerp(at(left, number), at(std::min(left + 1, width - 1), number), x - std::floor(x));
        };
        return std::lerp(row(top), row(std::min(top + 1, height - 1)), y - std::floor(y));
    }
};

inline double pooled(const Plane& plane, const BoxNumbers& region, const weft::RoiAlignOptions& options, Index column,
                     Index row) {
    const auto places = [&](std::size_t axis, Index bin, Index bins) {
        const double length =
            std::max<double>((region[axis + 2] - region[axis]) * options.scale, options.half_pixel ? -1e9 : 1);
        const Index count =
            options.samples > 0 ? options.samples : static_cast<Index>(std::ceil(length / static_cast<double>(bins)));
        std::vector<double> all;
        all.reserve(static_cast<std::size_t>(std::max<Index>(count, 0)));
        for (Index k = 0; k < count; ++k) {
            all.push_back(region[axis] * options.scale - (options.half_pixel ? 0.5 : 0) +
                          length * static_cast<double>(2 * (bin * count + k) + 1) /
                              static_cast<double>(2 * bins * count));
        }
        return all;
    };
    std::vector<double> samples;
    for (const double y : places(1, row, options.size.height)) {
        std::ranges::transform(places(0, column, options.size.width), std::back_inserter(samples),
                               [&](double x) { return plane.sample(x, y); });
    }
    if (samples.empty()) {
        return 0;
    }
    return options.takes_maximum ? std::ranges::max(samples)
                                 : std::reduce(samples.begin(), samples.end()) / static_cast<double>(samples.size());
}

inline double pooled(const Plane& plane, const BoxNumbers& region, const weft::RoiPoolOptions& options, Index column,
                     Index row) {
    const auto holds = [&](std::size_t axis, Index bin, Index bins, Index pixel) {
        const Index start = std::lround(region[axis] * options.scale);
        const Index length =
            std::max<Index>(options.bins_overlap ? std::lround(region[axis + 2] * options.scale) - start + 1
                                                 : std::lround((region[axis + 2] - region[axis]) * options.scale),
                            1);
        const Index place = pixel - start;
        return (place + 1) * bins > bin * length &&
               (options.bins_overlap ? place * bins < (bin + 1) * length : (place + 1) * bins <= (bin + 1) * length);
    };
    std::vector<double> pixels;
    for (Index k = 0; k < plane.width * plane.height; ++k) {
        if (holds(0, column, options.size.width, k % plane.width) &&
            holds(1, row, options.size.height, k / plane.width)) {
            pixels.push_back(plane.at(k % plane.width, k / plane.width));
        }
    }
    return pixels.empty() ? 0 : std::ranges::max(pixels);
}

} // namespace test::detection
