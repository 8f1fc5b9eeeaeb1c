#pragma once

#include "reference.hpp"

// Lucas and Kanade's tracker, sample by sample.
namespace test::features {

using weft::ImagePoint;

/// Waves that have moved.
inline Plane waves(Index width, Index height, ImagePoint shift = {}) {
    return {width, height, [&](Index x, Index y) {
                return std::round(128 + 60 * std::sin((static_cast<double>(x) - shift.x) / 4) +
                                  60 * std::cos((static_cast<double>(y) - shift.y) / 5));
            }};
}

struct FlowReference {
    std::array<std::vector<Plane>, 2> pyramids;
    weft::FlowOptions options;
    bool is_acl = false;
    Border border = BorderMode::REFLECT_101;

    weft::Track operator()(ImagePoint point, ImagePoint guess) const {
        const auto is_inside = [&](ImagePoint place) {
            return is_acl || std::min({place.x, place.y, static_cast<double>(pyramids[0][0].width - 1) - place.x,
                                       static_cast<double>(pyramids[0][0].height - 1) - place.y}) >= -0.5;
        };
        bool is_found = is_inside(point);
        for (std::size_t level = is_found ? pyramids[0].size() : 0; level-- > 0;) {
            const Plane& image = pyramids[0][level];
            if (is_acl || level == 0 || (image.width > options.window.width && image.height > options.window.height)) {
                const double scale = std::exp2(level);
                ImagePoint there{guess.x / scale, guess.y / scale};
                is_found = follow(level, {point.x / scale, point.y / scale}, there);
                guess = {there.x * scale, there.y * scale};
            }
        }
        is_found = is_found && is_inside(guess);
        const Samples errors = is_found ? differences(0, point, guess) : Samples{0};
        const double sum = std::accumulate(errors.begin(), errors.end(), 0.0,
                                           [](double total, double one) { return total + std::abs(one); });
        return {static_cast<float>(guess.x), static_cast<float>(guess.y),
                static_cast<float>(sum / 32 / static_cast<double>(errors.size())), is_found};
    }

private:
    using Samples = std::vector<double>;

    double half(Index side) const {
        return is_acl ? std::floor(static_cast<double>(side) / 2) : static_cast<double>(side - 1) / 2;
    }

    bool fits(const Plane& image, ImagePoint centre) const {
        const auto along = [&](double place, Index side, Index extent) {
            const double margin = border.mode == BorderMode::UNDEFINED ? 1 : 0;
            const double start = std::floor(place - half(side));
            return is_acl ? start >= margin && start + 2 * half(side) < static_cast<double>(extent - 1) - margin
                          : start >= static_cast<double>(-side) && start < static_cast<double>(extent);
        };
        return along(centre.x, options.window.width, image.width) &&
               along(centre.y, options.window.height, image.height);
    }

    Samples window(ImagePoint centre, const std::function<double(Index, Index)>& pixel) const {
        const auto [left, top] =
            std::pair(centre.x - half(options.window.width), centre.y - half(options.window.height));
        const auto [a, b] = std::pair(left - std::floor(left), top - std::floor(top));
        std::array weights{std::round((1 - a) * (1 - b) * 16384), std::round(a * (1 - b) * 16384),
                           std::round((1 - a) * b * 16384), 0.0};
        weights[3] = 16384 - weights[0] - weights[1] - weights[2];
        Samples samples;
        for (Index k = 0; k < options.window.width * options.window.height; ++k) {
            const auto [x, y] = std::pair(static_cast<Index>(std::floor(left)) + k % options.window.width,
                                          static_cast<Index>(std::floor(top)) + k / options.window.width);
            const double sum = weights[0] * pixel(x, y) + weights[1] * pixel(x + 1, y) + weights[2] * pixel(x, y + 1) +
                               weights[3] * pixel(x + 1, y + 1);
            samples.push_back(std::floor(sum / 16384 + 0.5));
        }
        return samples;
    }

    Samples differences(std::size_t level, ImagePoint point, ImagePoint guess) const {
        Samples after = window(guess, [&](Index x, Index y) { return 32 * pyramids[1][level].at(x, y, border); });
        std::ranges::transform(
            after, window(point, [&](Index x, Index y) { return 32 * pyramids[0][level].at(x, y, border); }),
            after.begin(), std::minus());
        return after;
    }

    bool follow(std::size_t level, ImagePoint point, ImagePoint& guess) const {
        const Plane& image = pyramids[0][level];
        if (!fits(image, point)) {
            return false;
        }
        const auto scharr = [&](Index dx, Index dy) {
            return window(point, [&](Index x, Index y) {
                const auto step = [&](Index k) {
                    return image.at(x + dx + k * dy, y + dy + k * dx, border) -
                           image.at(x - dx + k * dy, y - dy + k * dx, border);
                };
                return image.holds(x, y) ? 3 * step(-1) + 10 * step(0) + 3 * step(1) : 0;
            });
        };
        const auto dot = [](const Samples& a, const Samples& b) {
            return std::inner_product(a.begin(), a.end(), b.begin(), 0.0) * 0x1p-20;
        };
        const auto [gx, gy] = std::pair(scharr(1, 0), scharr(0, 1));
        const auto [xx, xy, yy] = std::array{dot(gx, gx), dot(gx, gy), dot(gy, gy)};
        const double determinant = xx * yy - xy * xy;
        if ((xx + yy - std::hypot(xx - yy, 2 * xy)) / 2 / static_cast<double>(gx.size()) < options.least_eigenvalue ||
            determinant < 1e-7) {
            return false;
        }
        ImagePoint last{HUGE_VAL, HUGE_VAL};
        for (Index turn = 0; turn < options.most_iterations; ++turn) {
            if (!fits(image, guess)) {
                return false;
            }
            const Samples errors = differences(level, point, guess);
            const ImagePoint step{(xy * dot(errors, gy) - yy * dot(errors, gx)) / determinant,
                                  (xy * dot(errors, gx) - xx * dot(errors, gy)) / determinant};
            guess = {guess.x + step.x, guess.y + step.y};
            if (std::hypot(step.x, step.y) <= options.least_step) {
                break;
            }
            if (std::abs(step.x + last.x) < 0.01 && std::abs(step.y + last.y) < 0.01) {
                guess = {guess.x - step.x / 2, guess.y - step.y / 2};
                break;
            }
            last = step;
        }
        return true;
    }
};

/// Two frames of waves, with a flat corner, and every second pixel of those as further levels.
inline FlowReference any_flow(Random& random) {
    const Indices size{random.between(1, 130), random.between(1, 70)};
    const ImagePoint shift{static_cast<double>(random.between(-30, 30)) / 10,
                           static_cast<double>(random.between(-30, 30)) / 10};
    FlowReference flow{
        {},
        {{random.between(3, 24), random.between(3, 16)}, random.between(1, 8), random.pick<double>({0, 0.01, 0.2})}};
    const Index levels = random.between(1, 3);
    for (std::size_t frame = 0; frame < 2; ++frame) {
        const Plane full = waves(size[0], size[1], frame == 0 ? ImagePoint() : shift);
        for (Index step = 1; step < Index{1} << levels; step *= 2) {
            flow.pyramids[frame].emplace_back(
                (size[0] + step - 1) / step, (size[1] + step - 1) / step,
                [&](Index x, Index y) { return std::max(x, y) * step < 20 ? 9 : full.at(x * step, y * step); });
        }
    }
    return flow;
}

/// Some lie outside.
inline Points any_points(Random& random, const Plane& image, Index count) {
    Points points;
    const auto place = [&](Index side) { return static_cast<float>(random.between(-16, 8 * side + 8)) / 8; };
    std::generate_n(std::back_inserter(points), count,
                    [&] { return FeaturePoint{place(image.width), place(image.height)}; });
    return points;
}

} // namespace test::features
