#pragma once

#include <weft/core/index.hpp>

#include <cmath>

// The results of whole-image reductions, and how those of parts are joined. Both layers use them.
namespace weft {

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

/// A product that the compiler cannot fuse into a later addition, as it would on some instruction sets only.
inline double unfused(double product) {
    const volatile double rounded = product;
    return rounded;
}

/// The sum of some values, and that of their squares or of their products with others.
struct ValueTotals {
    /// Of integers, where they can be kept exactly.
    struct Exact {
        Int128 sum = 0;
        Int128 products = 0;
    };
    /// Of the values less `pivot`, which is 0 or one of them. Squares about that keep a small spread of large values.
    struct Real {
        double pivot = 0;
        double sum = 0;
        double products = 0;
    };

    std::uint64_t count = 0;
    bool is_exact = true;
    Exact exact;
    Real real;

    double sum() const { return is_exact ? static_cast<double>(exact.sum) : real.sum; }
    double products() const { return is_exact ? static_cast<double>(exact.products) : real.products; }

    /// A flat image has a deviation of exactly 0.
    MeanStdDev moments() const {
        const auto n = static_cast<double>(count);
        if (is_exact) {
            __extension__ using Modular = unsigned __int128;
            const auto total = static_cast<Modular>(exact.sum);
            const Modular spread = count * static_cast<Modular>(exact.products) - total * total;
            return {sum() / n, std::sqrt(static_cast<double>(spread)) / n};
        }
        const double shift = real.sum / n;
        const double variance = real.products / n - unfused(shift * shift);
        return {real.pivot + shift, std::sqrt(variance < 0 ? 0 : variance)};
    }
};

inline ValueTotals joined_totals(ValueTotals a, ValueTotals b) {
    if (a.count == 0 || b.count == 0) {
        return a.count == 0 ? b : a;
    }
    if (const double gap = b.real.pivot - a.real.pivot; gap != 0) {
        const double moved = b.real.sum + unfused(gap * static_cast<double>(b.count));
        b.real.products += unfused(gap * (b.real.sum + moved));
        b.real.sum = moved;
    }
    return {a.count + b.count,
            a.is_exact,
            {a.exact.sum + b.exact.sum, a.exact.products + b.exact.products},
            {a.real.pivot, a.real.sum + b.real.sum, a.real.products + b.real.products}};
}

constexpr bool fits_int64(Int128 total) { return total >= INT64_MIN && total <= INT64_MAX; }

/// What any value widens.
template <class T>
constexpr Extremes<T> empty_range() {
    using Limits = std::numeric_limits<T>;
    return {Limits::has_infinity ? Limits::infinity() : Limits::max(),
            Limits::has_infinity ? static_cast<T>(-Limits::infinity()) : Limits::min()};
}

/// The extremes of `count` values. A double holds any number exactly.
struct FoundRange {
    std::uint64_t count = 0;
    Extremes<double> range = empty_range<double>();

    /// NaN if no value widened it. A zero loses its sign, which would depend on the order of the search.
    constexpr Extremes<double> settled() const {
        constexpr double nan = std::numeric_limits<double>::quiet_NaN();
        return range.min > range.max ? Extremes<double>{nan, nan} : Extremes<double>{range.min + 0, range.max + 0};
    }
};

constexpr FoundRange joined_ranges(const FoundRange& a, const FoundRange& b) {
    return {a.count + b.count, {std::min(a.range.min, b.range.min), std::max(a.range.max, b.range.max)}};
}

} // namespace detail
} // namespace weft
