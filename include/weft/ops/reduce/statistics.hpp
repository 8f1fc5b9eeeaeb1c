#pragma once

#include <weft/core/statistics.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/reduce/runs.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/simd/totals.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Calls start(graph, the operand's array) for the number of parts, consume(run, box, part) for its runs, and finish().
template <class A, std::size_t Rank = rank_for<A>>
Status consume_runs(const char* name, const A& a, const Placement& placement,
                    std::type_identity_t<FunctionRef<std::size_t(Graph<Rank>&, const Array<Rank>&)>> start,
                    std::type_identity_t<RunConsumer<Rank>> consume, FunctionRef<void()> finish) {
    const auto build = [&](Graph<Rank>& graph) {
        Node<Rank>* const value = lower(graph, a);
        const RunStage<Rank> stage(copy_engine_for<Rank, sizeof(ElementOf<A>)>(), start(graph, value->array), consume);
        graph.add(stage, {&value, 1}, value->array.extents, 0);
    };
    return run_graph<Rank>(name, {}, placement, build, finish);
}

/// An Accumulator has add(run of elements) and total(). One takes each part, and their totals are joined in order. The
/// parts depend on the shape alone, so threads change no bit.
template <class Accumulator, class A, class Join>
auto reduce_all(const char* name, const A& a, bool needs_elements, Join join, const Placement& placement) {
    constexpr std::size_t rank = rank_for<A>;
    struct alignas(64) Part : Accumulator {};
    std::span<Part> parts;
    Reduced<decltype(Accumulator().total())> result;
    const auto start = [&](Graph<rank>& graph, const Array<rank>& operand) {
        if (needs_elements && operand.empty()) {
            graph.refuse(failure("the operand has shape ", operand.stated_extents(), "; wanted at least one element"));
        }
        parts = graph.arena.template make<Part>(
            static_cast<std::size_t>(std::clamp<Index>(operand.dense_size() / bytes_worth_a_thread, 1, 16)));
        return parts.size();
    };
    const auto consume = [&](Run run, const Box<rank>& /*box*/, std::size_t part) {
        parts[part].add(elements_in<ElementOf<A>>(run));
    };
    result.status = consume_runs(name, a, placement, start, consume, [&] {
        result.value = parts[0].total();
        for (Part& part : parts.subspan(1)) {
            result.value = join(result.value, part.total());
        }
    });
    return result;
}

/// Adds up what `OfRun` gives for each run: a number, or an array of them.
template <class T, auto OfRun>
struct Adder {
    decltype(OfRun({})) sum{};

    void add(std::span<const T> run) { sum = added(sum, OfRun(run)); }
    auto total() const { return sum; }
};

template <class Accumulator, class A>
auto add_all(const char* name, const A& a, bool needs_elements, const Placement& placement) {
    return reduce_all<Accumulator>(name, a, needs_elements, added<decltype(Accumulator().total())>, placement);
}

template <class T>
struct RangeFinder {
    Extremes<T> range = empty_range<T>();

    void add(std::span<const T> run) { simd::widen_range(run, range.min, range.max); }
    Extremes<T> total() const { return range; }
};

template <class Byte>
std::array<std::uint64_t, 3> count_and_moments_of(std::span<const Byte> run) {
    const auto [total, squares] = simd::moments_of(run);
    return {run.size(), total, squares};
}

template <class A>
concept Reducible = Expression<A> && facts<A>.rank > 0 && Number<ElementOf<A>>;

/// An Executor or a Scratch.
template <class T>
concept Resource = Placing<T> && !requires(T& window) { window.num_iterations_total(); };

} // namespace weft::detail::inline WEFT_ISA

// Each takes any expression, and runs it at once, in one pass. The options are an Executor, which changes no bit of the
// result, and a Scratch.
namespace weft::inline WEFT_ISA {

/// Integers exactly, as std::int64_t; floats in `double`.
template <detail::Reducible A, detail::Resource... Options>
auto sum(const A& a, Options&&... options) {
    using T = detail::ElementOf<A>;
    if constexpr (Integer<T>) {
        return detail::add_all<detail::Adder<T, detail::simd::sum_of<T>>>("sum", a, false,
                                                                          detail::placement_of(options...));
    } else {
        return detail::add_all<detail::simd::FloatSum>("sum", a, false, detail::placement_of(options...));
    }
}

/// NaN counts, and -0 does not.
template <detail::Reducible A, detail::Resource... Options>
Reduced<std::uint64_t> count_nonzero(const A& a, Options&&... options) {
    if constexpr (std::same_as<detail::ElementOf<A>, std::uint8_t>) {
        return detail::add_all<detail::Adder<std::uint8_t, detail::simd::non_zeros_in>>(
            "count_nonzero", a, false, detail::placement_of(options...));
    } else {
        return weft::count_nonzero(a != 0, options...);
    }
}

/// NaN is skipped; if there is nothing else, both are NaN. `locate` finds where they are.
template <detail::Reducible A, detail::Resource... Options, class T = detail::ElementOf<A>>
Reduced<Extremes<T>> min_max(const A& a, Options&&... options) {
    auto found = detail::reduce_all<detail::RangeFinder<T>>("min_max", a, true, detail::united<T>,
                                                            detail::placement_of(options...));
    found.value = detail::settled(found.value);
    return found;
}

/// Calls visit(coordinates), a std::array, for each element that equals `value`, or is NaN as it is, axis 0 fastest.
template <detail::Reducible A, class Visit>
[[nodiscard]] Status locate(const A& a, detail::ElementOf<A> value, const Visit& visit) {
    using T = detail::ElementOf<A>;
    const auto find = [&](detail::Run run) {
        return detail::simd::find_in(detail::elements_in<T>(run), value) * sizeof(T);
    };
    const auto consume = [&](detail::Run run, const auto& box, std::size_t /*part*/) {
        detail::for_each_found(run, box, find, [&](const auto& at) {
            visit(detail::generate<detail::facts<A>.rank>([&](std::size_t axis) { return at[axis]; }));
        });
    };
    return detail::consume_runs("locate", a, {}, [](const auto&... /*operand*/) { return 1U; }, consume, [] {});
}

/// From exact sums. It needs at least one element.
template <detail::Reducible A, detail::Resource... Options>
    requires ElementsAre<A, std::uint8_t>
Reduced<MeanStdDev> mean_stddev(const A& a, Options&&... options) {
    using T = detail::ElementOf<A>;
    const auto [totals, status] = detail::add_all<detail::Adder<T, detail::count_and_moments_of<T>>>(
        "mean_stddev", a, true, detail::placement_of(options...));
    return {status ? detail::mean_stddev_from(totals[0], totals[1], totals[2]) : MeanStdDev{}, status};
}

/// `cumulative` and `equalization_table` take it further.
template <detail::Reducible A, detail::Resource... Options>
    requires ElementsAre<A, std::uint8_t>
Reduced<Histogram> histogram(const A& a, Options&&... options) {
    return detail::add_all<detail::ByteCounter>("histogram", a, false, detail::placement_of(options...));
}

} // namespace weft::inline WEFT_ISA
