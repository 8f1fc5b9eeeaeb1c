#pragma once

#include <weft/core/index.hpp>

#include <cmath>
#include <cstring>
#include <numeric>
#include <span>

// The results of whole-image reductions, and what follows from them. Both layers use them.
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

/// What `min_max` gives.
template <class T>
struct Extremes {
    T min;
    T max;
};

/// What `mean_stddev` gives.
struct MeanStdDev {
    double mean;
    /// Of the whole population: it divides by the count.
    double stddev;
};

namespace detail {

/// From exact integers, so a flat image has a deviation of exactly 0.
inline MeanStdDev mean_stddev_from(std::uint64_t count, std::uint64_t sum, std::uint64_t sum_of_squares) {
    __extension__ using Wide = unsigned __int128;
    const Wide spread = Wide{count} * sum_of_squares - Wide{sum} * sum;
    return {static_cast<double>(sum) / static_cast<double>(count),
            std::sqrt(static_cast<double>(spread)) / static_cast<double>(count)};
}

/// What any value widens.
template <class T>
constexpr Extremes<T> empty_range() {
    using Limits = std::numeric_limits<T>;
    return {Limits::has_infinity ? Limits::infinity() : Limits::max(),
            Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::min()};
}

template <class T>
constexpr Extremes<T> united(const Extremes<T>& a, const Extremes<T>& b) {
    return {std::min(a.min, b.min), std::max(a.max, b.max)};
}

/// The sum of two numbers, or of two arrays of them.
template <class Total>
constexpr Total added(Total a, const Total& b) {
    if constexpr (std::is_arithmetic_v<Total>) {
        return a + b;
    } else {
        std::ranges::transform(a, b, a.begin(), [](auto x, auto y) { return x + y; });
        return a;
    }
}

/// NaN if no value widened it. A zero loses its sign, which would depend on the order of the search.
template <class T>
constexpr Extremes<T> settled(Extremes<T> range) {
    constexpr T nan = std::numeric_limits<T>::quiet_NaN();
    return range.min > range.max ? Extremes<T>{nan, nan}
                                 : Extremes<T>{static_cast<T>(range.min + 0), static_cast<T>(range.max + 0)};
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
