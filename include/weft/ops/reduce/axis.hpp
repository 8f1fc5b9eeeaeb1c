#pragma once

#include <weft/core/image_options.hpp>
#include <weft/core/totals.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/reduce/axis_loops.hpp>
#include <weft/engine/reduce/sum_loops.hpp>
#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/logical.hpp>
#include <weft/ops/elementwise/quantization.hpp>

namespace weft::detail::inline WEFT_ISA {

/// The least or the greatest of the values. NaN wins.
template <class T, bool Least>
struct ExtremeReducer {
    using Input = T;
    using Value = std::conditional_t<Integer<T>, T, float>;
    using Output = T;
    static constexpr bool finds_index = false;
    static constexpr bool has_extra = false;
    static constexpr Value identity = Least ? empty_range<Value>().min : empty_range<Value>().max;

    template <std::size_t N>
    static Partial<Value, N> lift(const Batch<T, N>& inputs, std::int32_t /*row*/, const ReductionSettings& /*all*/) {
        return {convert<Value>(inputs)};
    }
    template <std::size_t N>
    static Partial<Value, N> merge(const Partial<Value, N>& a, const Partial<Value, N>& b) {
        return {Least ? weft::min(a.value, b.value) : weft::max(a.value, b.value)};
    }
    static auto merge_any_order(const auto& a, const auto& b) { return merge(a, b); }
    static auto finish(const auto& found, const ReductionSettings& /*all*/) { return convert<T>(found.value); }
};

/// Where that extreme first is.
template <class T, bool Least>
struct IndexReducer {
    using Input = T;
    using Value = std::conditional_t<Integer<T>, std::conditional_t<sizeof(T) == 4, T, std::int32_t>, float>;
    using Output = std::int32_t;
    static constexpr bool finds_index = true;
    static constexpr bool has_extra = true;
    static constexpr Value identity = ExtremeReducer<Value, Least>::identity;

    template <std::size_t N>
    static Partial<Value, N> lift(const Batch<T, N>& inputs, std::int32_t row, const ReductionSettings& /*all*/) {
        return {convert<Value>(inputs), Batch<std::int32_t, N>::broadcast(row)};
    }
    static auto merge(const auto& a, const auto& b) { return pick(beats(b.value, a.value), a, b); }
    static auto merge_any_order(const auto& a, const auto& b) {
        return pick(beats(b.value, a.value) || (!beats(a.value, b.value) && b.extra < a.extra), a, b);
    }
    static auto finish(const auto& found, const ReductionSettings& /*all*/) { return found.extra; }

private:
    template <std::size_t N>
    static Mask<4, N> beats(const Batch<Value, N>& b, const Batch<Value, N>& a) {
        if constexpr (Integer<T>) {
            return Least ? b < a : b > a;
        } else {
            return !(Least ? b >= a : b <= a) && a == a; // NOLINT(misc-redundant-expression): false for NaN.
        }
    }

    template <std::size_t N>
    static Partial<Value, N> pick(const Mask<4, N>& takes_b, const Partial<Value, N>& a, const Partial<Value, N>& b) {
        return {weft::select(takes_b, b.value, a.value), weft::select(takes_b, b.extra, a.extra)};
    }
};

/// Integers keep their sign apart, so that a saturated magnitude stays saturated until a 0 comes.
template <class T>
struct ProductReducer {
    using Input = T;
    using Value = std::conditional_t<Integer<T>, std::uint32_t, float>;
    using Output = std::conditional_t<Integer<T>, std::int32_t, T>;
    static constexpr bool finds_index = false;
    static constexpr bool has_extra = Integer<T>;
    static constexpr Value identity = 1;

    template <std::size_t N>
    static Partial<Value, N> lift(const Batch<T, N>& inputs, std::int32_t /*row*/, const ReductionSettings& /*all*/) {
        if constexpr (Integer<T>) {
            auto factors = convert<std::int32_t>(inputs);
            return {reinterpret_batch<Value>(weft::abs<Overflow::wrap>(factors)), factors};
        } else {
            return {convert<float>(inputs)};
        }
    }
    template <std::size_t N>
    static Partial<Value, N> merge(const Partial<Value, N>& a, const Partial<Value, N>& b) {
        return {a.value * b.value, a.extra ^ b.extra};
    }
    static auto merge_any_order(const auto& a, const auto& b) { return merge(a, b); }
    static auto finish(const auto& product, const ReductionSettings& /*all*/) {
        if constexpr (Integer<T>) {
            auto negative =
                weft::negate<Overflow::wrap>(reinterpret_batch<Output>(weft::min(product.value, 1U << 31U)));
            return weft::select(product.extra < 0, negative, convert<Output>(product.value));
        } else {
            return convert<T>(product.value);
        }
    }
};

/// `Sum` is the type of an integer sum.
template <class T, ReductionOperation Operation, class Sum = std::int32_t>
constexpr auto reduction_loops() {
    using enum ReductionOperation;
    if constexpr (adds_up(Operation)) {
        return SumLoops<T, Operation, std::conditional_t<Integer<T> && Operation != MEAN_SUM, Sum, T>>{};
    } else if constexpr (finds_index(Operation)) {
        return ReducerLoops<IndexReducer<T, Operation == ARG_IDX_MIN>>{};
    } else if constexpr (Operation == PROD) {
        return ReducerLoops<ProductReducer<T>>{};
    } else {
        return ReducerLoops<ExtremeReducer<T, Operation == MIN>>{};
    }
}

template <std::uint64_t Axes, ReductionOperation Operation, class T, class Chosen>
struct Reducing {
    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        return add_reduction(graph, Chosen::loop(), Operation, block_copies<sizeof(T), sizeof(typename Chosen::Output)>,
                             inputs[0], Axes);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// One axis or several, each below 64.
struct AxisSet {
    template <std::integral... Axes>
    consteval AxisSet(Axes... axes) : bits(((std::uint64_t{1} << axes) | ...)) {}

    std::uint64_t bits;
};

/// Reduces axes of any numbers to an extent of 1, which broadcasts: `a - reduce<0, MEAN_SUM>(a)`, or
/// `reduce<AxisSet{1, 2}, MAX>(a)`.
/// - Integer sums are exact in 64 bits, and saturate to `Sum`: `reduce<0, SUM, std::int64_t>(a)`. Products saturate to
///   s32. A mean has the input's type and goes toward zero.
/// - A float sum of any length is within 1e-6 of the sum of its terms' magnitudes.
/// - MIN and MAX let NaN win, and the ARG forms give the index of what those give, along one axis.
template <AxisSet Axes, ReductionOperation Operation, detail::OneOf<std::int32_t, std::int64_t> Sum = std::int32_t,
          Expression A>
    requires(std::cmp_less_equal(std::bit_width(Axes.bits), detail::facts<A>.rank)) && Numbers<A>
auto reduce(const A& a) {
    static_assert(std::has_single_bit(Axes.bits) || !detail::finds_index(Operation),
                  "an index lies along one axis: reshape the axes into one first");
    static_assert(std::cmp_less(std::popcount(Axes.bits), detail::rank_for<A>),
                  "from rank 7 on, one axis must be left: reduce it in a second step");
    using Loops = decltype(detail::reduction_loops<detail::ElementOf<A>, Operation, Sum>());
    return detail::staged<typename Loops::Output, detail::facts<A>.rank>(
        detail::Reducing<Axes.bits, Operation, detail::ElementOf<A>, Loops>{}, a);
}

} // namespace weft::inline WEFT_ISA
