#pragma once

#include "../support/array.hpp"
#include "../support/doctest.hpp"

#include <weft/core/components.hpp>
#include <weft/core/histogram.hpp>

#include <map>

// Statistics and components the plain way, for the tests of both layers.
namespace test::reference {

/// In two passes.
inline weft::MeanStdDev moments(const std::vector<double>& values) {
    const auto count = static_cast<long double>(values.size());
    const long double mean = std::accumulate(values.begin(), values.end(), 0.0L) / count;
    long double spread = 0;
    for (const double value : values) {
        spread += (value - mean) * (value - mean);
    }
    return {static_cast<double>(mean), static_cast<double>(std::sqrt(spread / count))};
}

inline bool are_close(const weft::MeanStdDev& actual, const weft::MeanStdDev& expected) {
    return std::abs(actual.mean - expected.mean) <= 1e-12 * (std::abs(expected.mean) + expected.stddev) &&
           std::abs(actual.stddev - expected.stddev) <= 1e-10 * expected.stddev;
}

inline std::vector<std::uint64_t> histogram(const std::vector<double>& values, std::size_t bins,
                                            weft::ValueRange range) {
    std::vector<std::uint64_t> counts(bins);
    for (const double value : values) {
        if (value >= range.low && value < range.high) {
            const long double place = (static_cast<long double>(value) - range.low) * bins / (range.high - range.low);
            ++counts.at(std::min(static_cast<std::size_t>(place), bins - 1));
        }
    }
    return counts;
}

/// How far apart the values up to `threshold` and those above it lie, by Otsu's measure.
inline long double otsu_spread(const std::vector<double>& values, double threshold) {
    std::array<long double, 2> counts{};
    std::array<long double, 2> sums{};
    for (const double value : values) {
        counts.at(value > threshold ? 1 : 0) += 1;
        sums.at(value > threshold ? 1 : 0) += value;
    }
    return counts[0] * counts[1] == 0 ? 0
                                      : counts[0] * counts[1] * std::pow(sums[0] / counts[0] - sums[1] / counts[1], 2);
}

/// Whether no value would be a better threshold.
inline bool is_otsu_threshold(const std::vector<double>& values, double threshold, double slack) {
    const long double own = otsu_spread(values, threshold) * (1 + slack);
    return threshold >= std::ranges::min(values) &&
           std::ranges::all_of(values, [&](double other) { return otsu_spread(values, other) <= own; });
}

/// By flood fill.
struct Labelled {
    Labelled(const Indices& extents, const std::function<bool(const Indices&)>& is_set,
             weft::Connectivity connectivity) {
        Box(extents).for_each([&](const Indices& at) {
            if (is_set(at)) {
                labels[{at[1], at[0]}] = 0;
            }
        });
        for (const auto& [place, label] : labels) {
            if (label == 0) {
                flood(place, connectivity == weft::Connectivity::eight ? 2 : 1);
            }
        }
    }

    std::int32_t label_at(const Indices& at) const {
        const auto found = labels.find({at[1], at[0]});
        return found == labels.end() ? 0 : found->second;
    }

    /// Of y and x.
    std::map<std::array<Index, 2>, std::int32_t> labels;
    std::vector<weft::ConnectedComponent> components;

private:
    void flood(const std::array<Index, 2>& start, Index steps) {
        const std::int32_t label = labels[start] = static_cast<std::int32_t>(components.size() + 1);
        std::vector<Index> ys{start[0]};
        std::vector<Index> xs{start[1]};
        for (std::size_t k = 0; k < xs.size(); ++k) {
            for (Index way = 0; way < 9; ++way) {
                const auto [down, across] = std::pair(way / 3 - 1, way % 3 - 1);
                const auto next = labels.find({ys[k] + down, xs[k] + across});
                if (std::abs(down) + std::abs(across) <= steps && next != labels.end() && next->second == 0) {
                    next->second = label;
                    ys.push_back(next->first[0]);
                    xs.push_back(next->first[1]);
                }
            }
        }
        const auto mean = [](const Indices& all) {
            return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
        };
        const auto [left, right] = std::ranges::minmax(xs);
        const auto [top, bottom] = std::ranges::minmax(ys);
        components.push_back({left, top, right - left + 1, bottom - top + 1, std::ssize(xs), mean(xs), mean(ys)});
    }
};

} // namespace test::reference
