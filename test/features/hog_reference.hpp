#pragma once

#include "reference.hpp"

// Histograms of gradients, vote by vote.
namespace test::features {

/// A pixel's place among the bins, whose middles are whole numbers, and its vote.
inline std::pair<double, double> vote_of(const Plane& image, Index x, Index y, const weft::HogOptions& options,
                                         bool is_acl, const Border& border) {
    const auto level = [&](Index dx, Index dy) {
        return std::pow(image.at(x + dx, y + dy, border), options.corrects_gamma ? 0.5 : 1);
    };
    const auto [gx, gy] = std::pair(level(1, 0) - level(-1, 0), level(0, 1) - level(0, -1));
    double turns = std::atan2(gy, gx) / (2 * std::numbers::pi) + 1;
    if (is_acl) {
        const double steps = options.is_signed ? 256 : 360;
        turns = std::round(turns * steps) / steps;
    }
    const double place = turns * static_cast<double>(options.bins) * (options.is_signed ? 1 : 2);
    return {place + (is_acl ? 0.5 : -0.5), is_acl ? std::round(std::hypot(gx, gy)) : std::hypot(gx, gy)};
}

inline void normalize(std::vector<double>& block, const weft::HogOptions& options) {
    const auto divide = [&](double extra) {
        const double squares = std::inner_product(block.begin(), block.end(), block.begin(), 0.0);
        const double divisor =
            extra +
            (options.norm == weft::HogNorm::l1 ? std::accumulate(block.begin(), block.end(), 0.0) : std::sqrt(squares));
        std::ranges::for_each(block, [&](double& value) { value /= divisor; });
    };
    divide(0.1 * static_cast<double>(block.size()));
    if (options.norm == weft::HogNorm::l2_hys) {
        std::ranges::for_each(block, [&](double& value) { value = std::min<double>(value, options.clip); });
        divide(0.001);
    }
}

inline std::vector<double> block_at(const Plane& image, Index left, Index top, const weft::HogOptions& options,
                                    bool is_acl, const Border& border) {
    const auto [width, height] = options.block;
    const auto [across, down] = std::pair(width / options.cell.width, height / options.cell.height);
    const auto weight = [&](Index pixel, Index cell, Index cell_side, Index block_side) {
        const double sigma = static_cast<double>(options.block.width + options.block.height) / 8;
        const double distance = std::abs((static_cast<double>(pixel) + 0.5) / static_cast<double>(cell_side) - 0.5 -
                                         static_cast<double>(cell));
        const double own = pixel / cell_side == cell ? 1 : 0;
        return is_acl ? own
                      : std::max(1 - distance, 0.0) *
                            std::exp(-std::pow(static_cast<double>(2 * pixel - block_side) / 2 / sigma, 2) / 2);
    };
    std::vector<double> block(static_cast<std::size_t>(across * down * options.bins));
    for (Index k = 0; k < width * height; ++k) {
        const auto [place, length] = vote_of(image, left + k % width, top + k / width, options, is_acl, border);
        const auto bin = static_cast<Index>(std::floor(place));
        for (Index cell = 0; cell < across * down; ++cell) {
            const auto [column, row] =
                is_acl ? std::pair(cell % across, cell / across) : std::pair(cell / down, cell % down);
            const double vote = length * weight(k % width, column, options.cell.width, width) *
                                weight(k / width, row, options.cell.height, height);
            block[static_cast<std::size_t>(cell * options.bins + (bin + options.bins) % options.bins)] +=
                vote * (1 - place + std::floor(place));
            block[static_cast<std::size_t>(cell * options.bins + (bin + 1) % options.bins)] +=
                vote * (place - std::floor(place));
        }
    }
    normalize(block, options);
    return block;
}

struct Blocks {
    Blocks(const Plane& image, const weft::HogOptions& options, bool is_acl = false,
           const Border& border = BorderMode::REFLECT_101) {
        const auto count = [](Index side, Index block, Index stride) {
            return side < block ? 0 : (side - block) / stride + 1;
        };
        extents = {options.block_length(), count(image.width, options.block.width, options.stride.width),
                   count(image.height, options.block.height, options.stride.height)};
        for (Index k = 0; k < extents[1] * extents[2]; ++k) {
            std::ranges::copy(block_at(image, k % extents[1] * options.stride.width,
                                       k / extents[1] * options.stride.height, options, is_acl, border),
                              std::back_inserter(values));
        }
    }

    double operator[](const Indices& at) const {
        return values[static_cast<std::size_t>((at[2] * extents[1] + at[1]) * extents[0] + at[0])];
    }

    Indices extents;
    std::vector<double> values;
};

/// ACL's have no gamma, and strides of whole cells.
inline weft::HogOptions any_hog(Random& random, bool is_acl = false) {
    weft::HogOptions options{.corrects_gamma = !is_acl};
    if (random.one_in(4)) {
        return options;
    }
    options.cell = {random.between(1, 6), random.between(1, 6)};
    options.block = {options.cell.width * random.between(1, 3), options.cell.height * random.between(1, 3)};
    options.stride =
        is_acl ? weft::ImageSize(options.cell.width * random.between(1, 3), options.cell.height * random.between(1, 3))
               : weft::ImageSize(random.between(2, 9), random.between(1, 9));
    options.bins = random.pick<Index>({1, 2, 5, 9, 18});
    options.is_signed = random.one_in(2);
    options.corrects_gamma = !is_acl && random.one_in(2);
    options.norm = static_cast<weft::HogNorm>(random.between(0, 2));
    return options;
}

/// It holds the weights that its model borrows.
struct AnyModel {
    AnyModel(Random& random, const weft::HogOptions& options) : blocks{random.between(1, 4), random.between(1, 3)} {
        weights.resize(static_cast<std::size_t>(blocks.width * blocks.height * options.block_length() + 1));
        std::ranges::generate(weights, [&] { return static_cast<float>(random.between(-1000, 1000)) / 1000; });
        model = {weights,
                 {options.block.width + (blocks.width - 1) * options.stride.width,
                  options.block.height + (blocks.height - 1) * options.stride.height},
                 {options.stride.width * random.between(1, 2), options.stride.height * random.between(1, 3)},
                 options};
    }

    Plane scores_in(const Blocks& image, bool is_acl = false) const {
        const weft::ImageSize step{model.step.width / model.options.stride.width,
                                   model.step.height / model.options.stride.height};
        const auto count = [](Index all, Index side, Index apart) { return all < side ? 0 : (all - side) / apart + 1; };
        return {count(image.extents[1], blocks.width, step.width), count(image.extents[2], blocks.height, step.height),
                [&](Index x, Index y) {
                    double sum = weights.back();
                    for (Index k = 0; k + 1 < std::ssize(weights); ++k) {
                        const Index block = k / image.extents[0];
                        const auto [column, row] = is_acl ? std::pair(block % blocks.width, block / blocks.width)
                                                          : std::pair(block / blocks.height, block % blocks.height);
                        sum += weights[static_cast<std::size_t>(k)] *
                               image[{k % image.extents[0], x * step.width + column, y * step.height + row}];
                    }
                    return sum;
                }};
    }

    /// A threshold that no score is near, and the top left pixels of the windows above it.
    std::pair<float, Points> windows_in(const Blocks& image, bool is_acl = false) const {
        const Plane scores = scores_in(image, is_acl);
        float threshold = weights.back();
        while (std::ranges::any_of(scores.values, [&](double score) { return std::abs(score - threshold) < 1e-3; })) {
            threshold -= 0.01F;
        }
        Points windows = points_where(scores, [&](Index x, Index y) { return scores.at(x, y) > threshold; });
        for (FeaturePoint& window : windows) {
            window = {window.x * static_cast<float>(model.step.width), window.y * static_cast<float>(model.step.height),
                      window.score};
        }
        return {threshold, windows};
    }

    weft::ImageSize blocks;
    std::vector<float> weights;
    weft::HogModel model;
};

} // namespace test::features
