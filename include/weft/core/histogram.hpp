#pragma once

#include <weft/core/element.hpp>
#include <weft/core/status.hpp>
#include <weft/core/totals.hpp>

#include <cstring>
#include <numeric>
#include <span>

// Histograms, and what follows from them. Both layers use them.
namespace weft {

/// How often each u8 value occurs.
using Histogram = std::array<std::uint64_t, 256>;

/// The inclusive running sum.
constexpr Histogram cumulative(Histogram counts) {
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    return counts;
}

/// The table for `lookup` that spreads the values present over 0 to 255, rounding halves up. It leaves a flat image be.
inline std::array<std::uint8_t, 256> equalization_table(const Histogram& counts) {
    const Histogram below = cumulative(counts);
    const std::uint64_t least = below.back() == 0 ? 0 : *std::ranges::upper_bound(below, 0U);
    std::array<std::uint8_t, 256> table{};
    for (std::size_t value = 0; value < table.size(); ++value) {
        const float share = static_cast<float>(std::max(below[value], least) - least) /
                            static_cast<float>(std::max<std::uint64_t>(below.back() - least, 1));
        table[value] =
            static_cast<std::uint8_t>(below.back() == least ? static_cast<long>(value) : std::lround(share * 255));
    }
    return table;
}

/// The values from `low` to just before `high`.
struct ValueRange {
    double low = 0;
    double high = 0;
};

/// The last bin of the lower of the two classes whose means lie furthest apart, by Otsu's measure. Of equal ones it is
/// the first. If only one bin is in use, it is that one.
inline std::size_t otsu_bin(std::span<const std::uint64_t> counts) {
    using detail::Int128;
    Int128 all = 0;
    Int128 sum = 0;
    for (std::size_t bin = 0; bin < counts.size(); ++bin) {
        all += counts[bin];
        sum += Int128{counts[bin]} * bin;
    }
    std::size_t best = 0;
    double widest = -1;
    Int128 below = 0;
    Int128 sum_below = 0;
    for (std::size_t bin = 0; below < all; ++bin) {
        if (counts[bin] == 0) {
            continue;
        }
        below += counts[bin];
        sum_below += Int128{counts[bin]} * bin;
        const auto gap = static_cast<double>(sum * below - sum_below * all);
        const double spread = below == all ? 0 : gap * gap / static_cast<double>(below * (all - below));
        best = spread > widest ? bin : best;
        widest = std::max(widest, spread);
    }
    return best;
}

namespace detail {

constexpr Histogram joined_counts(Histogram a, const Histogram& b) {
    std::ranges::transform(a, b, a.begin(), [](auto x, auto y) { return x + y; });
    return a;
}

/// Equal bins over a range.
struct Binning {
    static constexpr std::size_t most_bins = std::size_t{1} << 24U;

    Status check() const {
        if (bins < 1 || bins > most_bins) {
            return failure("there are ", bins, " bins; wanted 1 to ", most_bins);
        }
        if (!(range.low < range.high) || !std::isfinite(range.high - range.low) || !std::isfinite(scale())) {
            return failure("the range is ", range.low, " to ", range.high, "; wanted a finite one that rises");
        }
        return {};
    }

    /// A little too large, so that rounding takes no value on an edge into the bin below.
    double scale() const { return static_cast<double>(bins) / (range.high - range.low) * (1 + 0x1p-50); }

    /// `bins` for a value outside the range.
    std::size_t bin_of(double value) const {
        const bool is_inside = value >= range.low && value < range.high;
        return is_inside ? std::min(static_cast<std::size_t>((value - range.low) * scale()), bins - 1) : bins;
    }

    ValueRange range;
    std::size_t bins = 0;
};

/// The bins of Otsu's method: one for each value of a narrow integer.
template <Integer T>
inline constexpr Binning every_value{{std::numeric_limits<T>::min(), std::numeric_limits<T>::max() + 1.0},
                                     std::size_t{1} << (8 * sizeof(T))};

/// Those of any other type span the values that are there.
inline Status span_values(Binning& binning, const Extremes<double>& values) {
    if (!std::isfinite(values.max - values.min)) {
        return failure("the values go from ", values.min, " to ", values.max, "; wanted finite ones");
    }
    // No float lies this close above another.
    binning = {{values.min, values.max + std::max(std::abs(values.max) * 0x1p-40, 0x1p-200)}, 65536};
    return {};
}

/// The greatest float, or whole number, of the lower class.
inline double otsu_value(std::span<const std::uint64_t> counts, const Binning& binning, bool is_float) {
    const std::size_t bin = otsu_bin(counts);
    const auto is_lower = [&](double value) { return binning.bin_of(value) <= bin; };
    const double edge =
        std::min(binning.range.low + static_cast<double>(bin + 1) / binning.scale(), binning.range.high);
    if (is_float) {
        const auto nearest = static_cast<float>(edge);
        return is_lower(nearest) ? nearest : std::nextafter(nearest, -INFINITY);
    }
    const double nearest = std::round(edge);
    return is_lower(nearest) ? nearest : nearest - 1;
}

/// Neighbours go to different tables, or in a flat image each count would wait for the one before.
class ByteCounter {
public:
    void add(std::span<const std::uint8_t> run) {
        for (; !run.empty(); run = run.subspan(std::min(run.size(), longest))) {
            if (pending_ > longest) {
                flush();
            }
            add_short(run.first(std::min(run.size(), longest)));
        }
    }

    Histogram total() {
        flush();
        return counts_;
    }

private:
    static constexpr std::size_t longest = std::size_t{1} << 30U;

    void add_short(std::span<const std::uint8_t> run) {
        std::size_t done = 0;
        for (; done + 8 <= run.size(); done += 8) {
            std::array<std::uint32_t, 2> words{};
            std::memcpy(words.data(), &run[done], sizeof(words));
#pragma GCC unroll 8
            for (std::size_t k = 0; k < 8; ++k) {
                ++tables_[k % 4][(words[k / 4] >> (8 * (k % 4))) & 0xFFU];
            }
        }
        for (const std::uint8_t value : run.subspan(done)) {
            ++tables_[0][value];
        }
        pending_ += run.size();
    }

    void flush() {
        for (std::size_t value = 0; value < counts_.size(); ++value) {
            counts_[value] += tables_[0][value] + tables_[1][value] + tables_[2][value] + tables_[3][value];
        }
        tables_ = {};
        pending_ = 0;
    }

    /// Longer than 256, so that one value's counts are not 4 KB apart or in one cache set.
    std::array<std::array<std::uint32_t, 272>, 4> tables_{};
    Histogram counts_{};
    std::size_t pending_ = 0;
};

} // namespace detail
} // namespace weft
