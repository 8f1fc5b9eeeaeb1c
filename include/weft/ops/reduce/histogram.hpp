#pragma once

#include <weft/ops/reduce/statistics.hpp>

namespace weft::detail::inline WEFT_ISA {

struct ByteHistogram : ByteCounter {
    // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
    void add(const Runs& runs) { ByteCounter::add(elements_in<std::uint8_t>(runs[0])); }
};

/// Calls take(the counts of the bins), unless the operand is empty.
template <class A>
Status count_bins(const char* name, const A& a, const Binning& binning, const Placement& placement,
                  FunctionRef<void(std::span<const std::uint64_t>)> take) {
    constexpr std::size_t rank = rank_for<A>;
    using Counter = BinCounter<NumberOf<A>>;
    // Threads' counts share no cache line.
    const std::size_t pitch = binning.bins + 8;
    std::span<std::uint64_t> counts;
    std::span<Counter> parts;
    const auto start = [&](Graph<rank>& graph, const Array<rank>& operand) {
        graph.refuse(binning.check());
        const auto worth = static_cast<std::size_t>(element_count(operand.extents)) / (4 * pitch);
        const std::size_t count = std::max<std::size_t>(std::min({parts_for(operand), placement.threads, worth}), 1);
        counts = graph.arena.template make<std::uint64_t>(graph.status ? count * pitch : 0);
        parts = graph.arena.make(count, Counter(binning, nullptr));
        for (std::size_t k = 0; k < parts.size() && graph.is_sound(); ++k) {
            parts[k] = Counter(binning, &counts[k * pitch]);
        }
        return count;
    };
    const auto consume = [&](const Runs& runs, const Box<rank>& /*box*/, std::size_t part) { parts[part].add(runs); };
    const auto finish = [&] {
        std::ranges::for_each(parts, &Counter::finish);
        const std::span total = counts.first(binning.bins);
        for (std::size_t k = 1; k < parts.size(); ++k) {
            std::ranges::transform(total, counts.subspan(k * pitch), total.begin(), std::plus());
        }
        take(total);
    };
    return consume_runs<rank>(name, placement, {start, consume, finish}, adapt<NumberOf<A>>(a));
}

} // namespace weft::detail::inline WEFT_ISA

// These run at once, and take the options of `sum`.
namespace weft::inline WEFT_ISA {

/// Of each value of a byte. `cumulative` and `equalization_table` take it further.
template <detail::Reducible A, detail::Resource... Options>
    requires ElementsAre<A, std::uint8_t>
Reduced<Histogram> histogram(const A& a, Options&&... options) {
    return detail::reduce_all<detail::ByteHistogram>("histogram", detail::joined_counts,
                                                     detail::placement_of(options...), a);
}

/// Of any numbers, in 1 to 2^24 equal bins over `range`. NaN and the values outside it are not counted.
template <detail::Reducible A, detail::Resource... Options>
[[nodiscard]] Status histogram(const A& a, std::span<std::uint64_t> counts, ValueRange range, Options&&... options) {
    const detail::Placement placement = detail::placement_of(options...);
    bool is_empty = placement.measured == nullptr;
    Status status = detail::count_bins("histogram", a, {range, counts.size()}, placement, [&](auto counted) {
        std::ranges::copy(counted, counts.begin());
        is_empty = false;
    });
    if (status && is_empty) {
        std::ranges::fill(counts, 0);
    }
    return status;
}

/// The greatest value of the darker class by Otsu's method, so that `a > value` is the brighter. Integers of 8 or 16
/// bits have a bin for each value. Other numbers take two passes, and have 65,536 from their least to their greatest.
template <detail::Reducible A, detail::Resource... Options>
Reduced<detail::NumberOf<A>> otsu_threshold(const A& a, Options&&... options) {
    using T = detail::NumberOf<A>;
    constexpr const char* name = "otsu_threshold";
    const detail::Placement placement = detail::placement_of(options...);
    Reduced<T> result;
    detail::Binning binning = detail::every_value<std::uint16_t>;
    if constexpr (Integer<T> && sizeof(T) < 4) {
        binning = detail::every_value<T>;
    } else if (placement.measured == nullptr) {
        const auto [found, status] =
            detail::reduce_all<detail::RangeFinder<T>>(name, detail::joined_ranges, placement, detail::adapt<T>(a));
        result.status =
            found.count == 0 ? status : detail::from_call(name, detail::span_values(binning, found.settled()));
    }
    bool has_elements = false;
    const auto take = [&](std::span<const std::uint64_t> counts) {
        result.value = static_cast<T>(detail::otsu_value(counts, binning, !Integer<T>));
        has_elements = true;
    };
    result.status = result.status ? detail::count_bins(name, a, binning, placement, take) : result.status;
    result.status = detail::with_elements(name, result.status, has_elements ? 1 : 0, placement);
    return result;
}

} // namespace weft::inline WEFT_ISA
