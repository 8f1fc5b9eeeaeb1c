#pragma once

#include <weft/core/image_options.hpp>
#include <weft/core/statistics.hpp>
#include <weft/engine/reduce/axis_loops.hpp>
#include <weft/engine/typed_source.hpp>
#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/logical.hpp>
#include <weft/ops/elementwise/quantization.hpp>

namespace weft::detail::inline WEFT_ISA {

/// What sums of T are taken in.
template <class T>
using Accumulated = std::conditional_t<Integer<T>, std::int32_t, float>;

template <class T, ReductionOperation Operation>
constexpr auto reducer_value() {
    constexpr bool keeps_type =
        Integer<T> && (Operation == ReductionOperation::MIN || Operation == ReductionOperation::MAX);
    return std::conditional_t<keeps_type, T, Accumulated<T>>{};
}

/// Integer sums and products wrap in s32.
template <class T, ReductionOperation Operation>
struct Reducer {
    using enum ReductionOperation;
    using Input = T;
    using Value = decltype(reducer_value<T, Operation>());
    static constexpr bool finds_index = Operation == ARG_IDX_MAX || Operation == ARG_IDX_MIN;
    static constexpr bool seeks_least = Operation == MIN || Operation == ARG_IDX_MIN;
    /// The mean of s32 needs a sum of 64 bits.
    static constexpr bool has_high_part = Operation == MEAN_SUM && std::same_as<T, std::int32_t>;
    static constexpr bool has_extra = finds_index || has_high_part;
    using Output = std::conditional_t<finds_index, std::int32_t,
                                      std::conditional_t<Integer<T> && Operation != MEAN_SUM, Value, T>>;

    static constexpr Value identity = [] {
        const Extremes<Value> none = empty_range<Value>();
        if (finds_index && !Integer<T>) {
            // An infinity must win over it, or a NaN before it would keep the index.
            return std::numeric_limits<Value>::quiet_NaN();
        }
        if (seeks_least || Operation == MAX || Operation == ARG_IDX_MAX) {
            return seeks_least ? none.min : none.max;
        }
        return Operation == PROD ? Value{1} : Value{0};
    }();

    template <std::size_t N>
    static Partial<Value, N> lift(const Batch<T, N>& inputs, std::int32_t row, const ReductionSettings& /*settings*/) {
        auto values = convert<Value>(inputs);
        if constexpr (has_high_part) {
            return {values, values >> 31};
        } else if constexpr (Operation == SUM_SQUARE) {
            return {weft::multiply<Overflow::wrap>(values, values)};
        } else {
            return {values, Batch<std::int32_t, N>::broadcast(finds_index ? row : 0)};
        }
    }

    template <std::size_t N>
    static Partial<Value, N> merge(const Partial<Value, N>& a, const Partial<Value, N>& b) {
        if constexpr (finds_index) {
            return pick(beats(b.value, a.value), a, b);
        } else if constexpr (Operation == MIN || Operation == MAX) {
            return {seeks_least ? weft::min(a.value, b.value) : weft::max(a.value, b.value)};
        } else if constexpr (Operation == PROD) {
            return {weft::multiply<Overflow::wrap>(a.value, b.value)};
        } else if constexpr (has_high_part) {
            auto low = weft::add<Overflow::wrap>(a.value, b.value);
            auto carried = reinterpret_batch<std::uint32_t>(low) < reinterpret_batch<std::uint32_t>(a.value);
            return {low, weft::subtract<Overflow::wrap>(weft::add<Overflow::wrap>(a.extra, b.extra), carried.lanes)};
        } else {
            return {weft::add<Overflow::wrap>(a.value, b.value)};
        }
    }

    template <std::size_t N>
    static Partial<Value, N> merge_any_order(const Partial<Value, N>& a, const Partial<Value, N>& b) {
        if constexpr (finds_index) {
            return pick(beats(b.value, a.value) || (b.value == a.value && b.extra < a.extra), a, b);
        } else {
            return merge(a, b);
        }
    }

    template <std::size_t N>
    static Batch<Output, N> finish(const Partial<Value, N>& total, const ReductionSettings& settings) {
        if constexpr (finds_index) {
            return total.extra;
        } else if constexpr (has_high_part) {
            std::array<std::array<std::int32_t, N>, 2> parts;
            store_batch(reinterpret_cast<std::byte*>(parts[0].data()), total.value);
            store_batch(reinterpret_cast<std::byte*>(parts[1].data()), total.extra);
            for (std::size_t i = 0; i < N; ++i) {
                parts[0][i] = static_cast<std::int32_t>(
                    (Index{parts[1][i]} * (Index{1} << 32) + static_cast<std::uint32_t>(parts[0][i])) /
                    settings.length);
            }
            return load_batch<std::int32_t, N>(reinterpret_cast<const std::byte*>(parts[0].data()));
        } else if constexpr (Operation == MEAN_SUM && Integer<T>) {
            auto magnitude = weft::abs<Overflow::wrap>(total.value) / settings.length;
            return convert<Output>(weft::select(total.value < 0, weft::negate<Overflow::wrap>(magnitude), magnitude));
        } else if constexpr (Operation == MEAN_SUM) {
            return convert<Output>(total.value / settings.length);
        } else {
            return convert<Output>(total.value);
        }
    }

private:
    /// Any number beats NaN.
    template <std::size_t N>
    static Mask<4, N> beats(const Batch<Value, N>& b, const Batch<Value, N>& a) {
        if constexpr (Integer<T>) {
            return seeks_least ? b < a : b > a;
        } else {
            return !(seeks_least ? b >= a : b <= a) && b == b; // NOLINT(misc-redundant-expression): false for NaN.
        }
    }

    template <std::size_t N>
    static Partial<Value, N> pick(const Mask<4, N>& takes_b, const Partial<Value, N>& a, const Partial<Value, N>& b) {
        return {weft::select(takes_b, b.value, a.value), weft::select(takes_b, b.extra, a.extra)};
    }
};

/// The producer of a reduction's values.
template <std::size_t Axis, ReductionOperation Operation, class Input>
struct AxisReduced {
    using Chosen = Reducer<ElementOf<Input>, Operation>;
    using value_type = typename Chosen::Output;
    static constexpr std::size_t rank = facts<Input>.rank;

    Input input;

    std::array<Index, rank> extents() const {
        std::array<Index, rank> shape = shape_of<rank>(input);
        shape[Axis] = 1;
        return shape;
    }

    template <class... Outputs>
    void check(Status& status, const Outputs&... outputs) const {
        check_source(status, input, outputs...);
        check_fault(status,
                    check_reduced_length(shape_of<rank>(input)[Axis],
                                         sizeof(ElementOf<Input>) == 1 && Operation == ReductionOperation::MEAN_SUM));
    }

    void write(const Target<rank>& target) const {
        static constexpr ReductionLoop loop = ReducerLoops<Chosen>::loop(copy_block<sizeof(value_type)>);
        const auto values = source_of(input);
        AxisReduction(loop, {}, values, Axis).write(with_rank<engine_rank<rank>>(target));
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Reduces an axis of u8, s8, s32 or floats to an extent of 1, which broadcasts: `a - reduce<0, MEAN_SUM>(a)`.
/// Integer sums and products are s32, and wrap; a mean has the input's type and goes toward zero. 16-bit floats are
/// accumulated in `float`. MIN and MAX let NaN win, and the ARG forms skip it.
template <std::size_t Axis, ReductionOperation Operation, Expression A>
    requires(Axis < detail::facts<A>.rank) &&
            ElementsAre<A, std::uint8_t, std::int8_t, std::int32_t, float, Float16, BFloat16>
auto reduce(const A& a) {
    return Produced<detail::AxisReduced<Axis, Operation, A>>{{a}};
}

} // namespace weft::inline WEFT_ISA
