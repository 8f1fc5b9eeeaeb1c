#pragma once

#include <weft/core/statistics.hpp>
#include <weft/engine/reduce/runs.hpp>
#include <weft/engine/typed_source.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/simd/totals.hpp>

namespace weft::inline WEFT_ISA {

/// A reduction's value, which means nothing unless `status` is success.
template <class T>
struct [[nodiscard]] Reduced {
    T value{};
    Status status;
};

} // namespace weft::inline WEFT_ISA

namespace weft::detail::inline WEFT_ISA {

/// The checks that `assign` makes, under another name.
template <class A>
Status check_operand(const char* name, const A& a) {
    Status status;
    check_source(status, a);
    return status ? status : failure(name, status.error_description().substr(std::string_view("assign").size()));
}

/// Has `total_of(for_each)` total each part, where for_each(body) calls body(run of elements), and joins the totals in
/// order. The parts depend on the shape alone, so threads change no bit.
template <class Total, class A, class TotalOf, class Join, class... Threads>
Reduced<Total> reduce_all(const char* name, const A& a, bool needs_elements, const TotalOf& total_of, const Join& join,
                          Threads&... executor) {
    Reduced<Total> result{{}, check_operand(name, a)};
    const auto values = source_of(a);
    const BasicWindow<engine_rank<facts<A>.rank>> whole(values.extents);
    if (result.status && whole.num_iterations_total() == 0 && needs_elements) {
        result.status = failure(name, ": the operand has shape ", values.extents, "; wanted at least one element");
    }
    if (!result.status || whole.num_iterations_total() == 0) {
        return result;
    }
    std::array<Total, 16> totals{};
    const std::size_t wanted = std::clamp<std::size_t>(
        whole.num_iterations_total() / (bytes_worth_a_thread / sizeof(ElementOf<A>)), 1, totals.size());
    const std::size_t axis = axis_to_split(whole, wanted, facts<A>.rank - 1);
    const std::size_t parts = std::min(wanted, whole.num_iterations(axis));
    const auto run_part = [&](std::size_t part) {
        totals[part] = total_of([&](const auto& body) {
            for_each_run(values, whole.split_window(axis, part, parts), true,
                         [&](auto bytes, const auto& /*corner*/) { body(elements_in<ElementOf<A>>(bytes)); });
        });
    };
    for (std::size_t part = 0; part < parts && (sizeof...(Threads) == 0 || parts == 1); ++part) {
        run_part(part);
    }
    if (parts > 1) {
        (run_in_parallel(executor, parts, run_part), ...);
    }
    result.value =
        std::accumulate(totals.begin() + 1, totals.begin() + static_cast<std::ptrdiff_t>(parts), totals[0], join);
    return result;
}

/// For totals that are one number, or an array of them, and simply add up.
template <class Total, class A, class OfRun, class... Threads>
Reduced<Total> add_all(const char* name, const A& a, bool needs_elements, const OfRun& of_run, Threads&... executor) {
    const auto total_of = [&](const auto& for_each) {
        Total total{};
        for_each([&](auto run) { total = added(total, of_run(run)); });
        return total;
    };
    return reduce_all<Total>(name, a, needs_elements, total_of, added<Total>, executor...);
}

/// For totals that add up, and that an Accumulator takes run by run.
template <class Accumulator, class A, class... Threads>
auto accumulate_all(const char* name, const A& a, Threads&... executor) {
    using Total = decltype(Accumulator().total());
    const auto total_of = [](const auto& for_each) {
        Accumulator accumulator;
        for_each([&](auto run) { accumulator.add(run); });
        return accumulator.total();
    };
    return reduce_all<Total>(name, a, false, total_of, added<Total>, executor...);
}

template <class A>
concept Reducible = Expression<A> && facts<A>.rank > 0 && Number<ElementOf<A>>;

template <class... Threads>
concept AtMostOneExecutor = sizeof...(Threads) <= 1 && (Executor<Threads> && ...);

} // namespace weft::detail::inline WEFT_ISA

// Each takes any expression, filters included, and runs it at once, in one pass. An optional last argument is an
// Executor, which changes no bit of the result.
namespace weft::inline WEFT_ISA {

/// Integers exactly, as 64 bits; floats in `double`.
template <detail::Reducible A, class... Threads,
          class Total = std::conditional_t<Integer<detail::ElementOf<A>>, std::int64_t, double>>
    requires detail::AtMostOneExecutor<Threads...>
Reduced<Total> sum(const A& a, Threads&... executor) {
    if constexpr (Integer<detail::ElementOf<A>>) {
        return detail::add_all<Total>("sum", a, false, detail::simd::sum_of<detail::ElementOf<A>>, executor...);
    } else {
        return detail::accumulate_all<detail::simd::FloatSum>("sum", a, executor...);
    }
}

/// NaN counts, and -0 does not.
template <detail::Reducible A, class... Threads>
    requires detail::AtMostOneExecutor<Threads...>
Reduced<std::uint64_t> count_nonzero(const A& a, Threads&... executor) {
    if constexpr (std::same_as<detail::ElementOf<A>, std::uint8_t>) {
        return detail::add_all<std::uint64_t>("count_nonzero", a, false, detail::simd::non_zeros_in, executor...);
    } else {
        return weft::count_nonzero(a != 0, executor...);
    }
}

/// NaN is skipped; if there is nothing else, both are NaN. `locate` finds where they are.
template <detail::Reducible A, class... Threads, class Range = Extremes<detail::ElementOf<A>>>
    requires detail::AtMostOneExecutor<Threads...>
Reduced<Range> min_max(const A& a, Threads&... executor) {
    const auto total_of = [](const auto& for_each) {
        Range range = detail::empty_range<detail::ElementOf<A>>();
        for_each([&](auto run) { detail::simd::widen_range(run, range.min, range.max); });
        return range;
    };
    Reduced<Range> found =
        detail::reduce_all<Range>("min_max", a, true, total_of, detail::united<detail::ElementOf<A>>, executor...);
    found.value = detail::settled(found.value);
    return found;
}

/// Calls visit(coordinates), a std::array, for each element that equals `value`, or is NaN as it is, axis 0 fastest.
template <detail::Reducible A, class Visit>
[[nodiscard]] Status locate(const A& a, detail::ElementOf<A> value, const Visit& visit) {
    using T = detail::ElementOf<A>;
    Status status = detail::check_operand("locate", a);
    const auto values = detail::source_of(a);
    if (const BasicWindow<detail::engine_rank<detail::facts<A>.rank>> whole(values.extents);
        status && whole.num_iterations_total() > 0) {
        detail::for_each_found(
            values, whole,
            [&](auto run) { return detail::simd::find_in(detail::elements_in<T>(run), value) * sizeof(T); },
            [&](const auto& at) {
                visit(detail::generate<detail::facts<A>.rank>([&](std::size_t axis) { return at[axis]; }));
            });
    }
    return status;
}

/// From exact sums. It needs at least one element.
template <detail::Reducible A, class... Threads>
    requires ElementsAre<A, std::uint8_t> && detail::AtMostOneExecutor<Threads...>
Reduced<MeanStdDev> mean_stddev(const A& a, Threads&... executor) {
    const auto of_run = [](std::span<const std::uint8_t> run) {
        const auto [total, squares] = detail::simd::moments_of(run);
        return std::array<std::uint64_t, 3>{run.size(), total, squares};
    };
    const auto [totals, status] =
        detail::add_all<std::array<std::uint64_t, 3>>("mean_stddev", a, true, of_run, executor...);
    return {status ? std::apply(detail::mean_stddev_from, totals) : MeanStdDev{}, status};
}

/// `cumulative` and `equalization_table` take it further.
template <detail::Reducible A, class... Threads>
    requires ElementsAre<A, std::uint8_t> && detail::AtMostOneExecutor<Threads...>
Reduced<Histogram> histogram(const A& a, Threads&... executor) {
    return detail::accumulate_all<detail::ByteCounter>("histogram", a, executor...);
}

} // namespace weft::inline WEFT_ISA
