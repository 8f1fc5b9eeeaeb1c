#pragma once

#include <weft/ops/reduce/whole_image.hpp>

namespace weft::detail::inline WEFT_ISA {

/// What an accumulator of `count` elements gave, for a result that needs one.
inline Status with_elements(const char* name, const Status& status, std::uint64_t count, const Placement& placement) {
    return status && count == 0 && placement.measured == nullptr
               ? failure(name, ": the operand is empty or all masked out; wanted at least one element")
               : status;
}

template <bool IsExact>
auto as_total(const char* name, const Status& status, Int128 exact, double real) {
    if constexpr (IsExact) {
        return Reduced<std::int64_t>{static_cast<std::int64_t>(exact),
                                     fits_int64(exact) ? status
                                                       : failure(name, ": the total is ", static_cast<double>(exact),
                                                                 "; wanted one that fits 64 bits")};
    } else {
        return Reduced<double>{real, status};
    }
}

template <class T, class... Operands>
auto products_of(const char* name, const Placement& placement, const Operands&... operands) {
    const auto [totals, status] = reduce_all<ProductSummer<T>>(name, joined_totals, placement, adapt<T>(operands)...);
    return as_total<has_exact_products<T>>(name, status, totals.exact.products, totals.real.products);
}

template <class A, class... Selection, class T = NumberOf<A>>
Reduced<Extremes<T>> extremes_of(const Placement& placement, const A& a, const Selection&... mask) {
    const auto [found, status] = reduce_all<RangeFinder<T>>("min_max", joined_ranges, placement, adapt<T>(a), mask...);
    const Extremes<double> range = found.count == 0 ? Extremes<double>{} : found.settled();
    return {{static_cast<T>(range.min), static_cast<T>(range.max)},
            with_elements("min_max", status, found.count, placement)};
}

template <class A, class... Selection, class T = NumberOf<A>>
Reduced<MeanStdDev> moments_of(const Placement& placement, const A& a, const Selection&... mask) {
    const auto [totals, status] =
        reduce_all<MomentSummer<T>>("mean_stddev", joined_totals, placement, adapt<T>(a), mask...);
    return {totals.count == 0 ? MeanStdDev{} : totals.moments(),
            with_elements("mean_stddev", status, totals.count, placement)};
}

} // namespace weft::detail::inline WEFT_ISA

// Each takes any expression of numbers, and runs it at once, in one pass. A mask selects where it is not 0. It, or a
// second operand, has the first's shape or broadcasts to it. The options are an Executor, which changes no bit of the
// result, and a Scratch.
namespace weft::inline WEFT_ISA {

/// Integers exactly, as std::int64_t; floats in `double`.
template <detail::Reducible A, detail::Resource... Options>
auto sum(const A& a, Options&&... options) {
    using T = detail::NumberOf<A>;
    const auto [totals, status] = detail::reduce_all<detail::Summer<T>>(
        "sum", detail::joined_totals, detail::placement_of(options...), detail::adapt<T>(a));
    return detail::as_total<Integer<T>>("sum", status, totals.exact.sum, totals.real.sum);
}

/// The sum of the products: of integers of 8 or 16 bits exactly, as std::int64_t, and of other numbers in `double`.
template <detail::Reducible A, Expression B, detail::Resource... Options>
    requires Numbers<A, B>
auto dot(const A& a, const B& b, Options&&... options) {
    using T = detail::NumberOf<detail::CommonElement<A, B>>;
    return detail::products_of<T>("dot", detail::placement_of(options...), a, b);
}

/// dot(a, a).
template <detail::Reducible A, detail::Resource... Options>
auto sum_of_squares(const A& a, Options&&... options) {
    return detail::products_of<detail::NumberOf<A>>("sum_of_squares", detail::placement_of(options...), a);
}

/// NaN counts, and -0 does not.
template <detail::Reducible A, detail::Resource... Options>
Reduced<std::uint64_t> count_nonzero(const A& a, Options&&... options) {
    using T = detail::NumberOf<A>;
    return detail::reduce_all<detail::NonZeroCounter<T>>("count_nonzero", std::plus(), detail::placement_of(options...),
                                                         detail::adapt<T>(a));
}

/// NaN is skipped; if there is nothing else, both are NaN. It needs an element. `locate` finds where they are.
template <detail::Reducible A, detail::Resource... Options>
Reduced<Extremes<detail::NumberOf<A>>> min_max(const A& a, Options&&... options) {
    return detail::extremes_of(detail::placement_of(options...), a);
}

template <detail::Reducible A, detail::MaskFor<A> Selection, detail::Resource... Options>
Reduced<Extremes<detail::NumberOf<A>>> min_max(const A& a, const Selection& mask, Options&&... options) {
    return detail::extremes_of(detail::placement_of(options...), a, mask);
}

/// Calls visit(coordinates), a std::array, for each element that equals `value`, or is NaN as it is, axis 0 fastest.
template <detail::Reducible A, class Visit>
[[nodiscard]] Status locate(const A& a, detail::NumberOf<A> value, const Visit& visit) {
    using T = detail::NumberOf<A>;
    const auto find = [&](detail::Run run) {
        return detail::simd::find_in(detail::elements_in<T>(run), value) * sizeof(T);
    };
    const auto consume = [&](const detail::Runs& runs, const auto& box, std::size_t /*part*/) {
        detail::for_each_found(runs[0], box, find, [&](const auto& at) {
            visit(detail::generate<detail::facts<A>.rank>([&](std::size_t axis) { return at[axis]; }));
        });
    };
    return detail::consume_runs<detail::rank_for<A>>(
        "locate", {}, {[](const auto&... /*operand*/) { return 1U; }, consume, [] {}}, detail::adapt<T>(a));
}

/// Of integers of 8 or 16 bits from exact sums, and of other numbers from sums in `double` about the first. It needs an
/// element.
template <detail::Reducible A, detail::Resource... Options>
Reduced<MeanStdDev> mean_stddev(const A& a, Options&&... options) {
    return detail::moments_of(detail::placement_of(options...), a);
}

template <detail::Reducible A, detail::MaskFor<A> Selection, detail::Resource... Options>
Reduced<MeanStdDev> mean_stddev(const A& a, const Selection& mask, Options&&... options) {
    return detail::moments_of(detail::placement_of(options...), a, mask);
}

} // namespace weft::inline WEFT_ISA
