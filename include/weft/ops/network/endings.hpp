#pragma once

#include <weft/engine/layer/stage.hpp>
#include <weft/engine/layer/typed.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/network/requantize.hpp>

// The element-wise trees that a layer with weights does itself, before it stores its sums: clamps to constants, and
// requantising to bytes. `end_with` adds one to a plan, and says whether its values allow that.
namespace weft::detail::inline WEFT_ISA {

template <class Tree>
inline constexpr bool is_ending = false;
template <class T, std::size_t Rank, class Layer, class... Operands>
inline constexpr bool is_ending<Staged<T, Rank, Layering<Layer>, Operands...>> = requires { Layer::has_weights; };

template <class T, std::size_t Rank, class Layer, class... Operands>
bool end_with(LayerPlan& /*plan*/, Arena& /*arena*/, const Staged<T, Rank, Layer, Operands...>& /*layer*/) {
    return true;
}

template <class Function, const auto& Wanted>
concept FunctionIs = std::same_as<const Function&, decltype(Wanted)>;

template <class Function, class A, class T, class... High>
inline constexpr bool is_ending<Lazy<PerRegister<Function>, A, Scalar<T>, Scalar<High>...>> =
    is_ending<A> && (std::same_as<T, float> || ByteCode<T>) &&
    (FunctionIs<Function, greatest_of> || FunctionIs<Function, least_of> || FunctionIs<Function, clamped>);

template <class Function, class A, class T, class... High>
bool end_with(LayerPlan& plan, Arena& arena, const Lazy<PerRegister<Function>, A, Scalar<T>, Scalar<High>...>& tree) {
    const auto first = static_cast<float>(item<1>(tree.operands).value);
    const auto last = static_cast<float>(item<1 + sizeof...(High)>(tree.operands).value);
    const Clamp bounds{FunctionIs<Function, least_of> ? -Clamp::none : first,
                       FunctionIs<Function, greatest_of> ? Clamp::none : last};
    const auto is_plain = [](float bound) { return bound < 0 || (bound >= 0 && !std::signbit(bound)); };
    if (!is_plain(first) || !is_plain(last) || !end_with(plan, arena, item<0>(tree.operands))) {
        return false;
    }
    const auto narrow = [&]<class Bound>(Bound& bound) {
        bound = static_cast<Bound>(std::min(std::max(static_cast<float>(bound), bounds.low), bounds.high));
    };
    if constexpr (ByteCode<T>) {
        narrow(plan.ending.codes.low);
        narrow(plan.ending.codes.high);
    } else {
        narrow(plan.ending.clamp.low);
        narrow(plan.ending.clamp.high);
    }
    return true;
}

template <class Operand>
concept ColumnValues = is_view<Operand> || facts<Operand>.kind == NodeKind::scalar;

template <ByteCode To, class A, ColumnValues Multipliers, ColumnValues Shifts>
inline constexpr bool is_ending<Lazy<Requantize<To>, A, Multipliers, Shifts>> = is_ending<A>;

/// A list for a Requantization, or none if the values change along another axis.
template <class Operand>
std::span<const std::int32_t> list_for(const LayerPlan& plan, Arena& arena, const Operand& values, Interval bounds) {
    const auto columns = static_cast<std::size_t>(plan.output[0]);
    const auto bounded = [&](Index value) {
        return static_cast<std::int32_t>(std::clamp(value, bounds.start, bounds.end - 1));
    };
    if constexpr (is_view<Operand>) {
        const TensorArray array = broadcasting(argument_of<engine_rank>(values).array);
        const auto list = arena.make<std::int32_t>(
            element_count(array.extents) == array.extents[0] ? columns + requantization_slack : 0, 1);
        for (std::size_t k = 0; k < columns && !list.empty(); ++k) {
            list[k] = bounded(*reinterpret_cast<const std::int32_t*>(array.at({static_cast<Index>(k)})));
        }
        return list;
    } else {
        return arena.make(columns + requantization_slack, bounded(values.value));
    }
}

template <class To, class... Operands>
bool end_with(LayerPlan& plan, Arena& arena, const Lazy<Requantize<To>, Operands...>& tree) {
    const auto multipliers = list_for(plan, arena, item<1>(tree.operands), {INT32_MIN, Index{INT32_MAX} + 1});
    const auto shifts = list_for(plan, arena, item<2>(tree.operands), {-31, 32});
    if (multipliers.empty() || shifts.empty() || !is_valid_offset(tree.operation.zero_point, 1)) {
        return false;
    }
    plan.ending.codes = Requantization::with(multipliers, shifts, {std::is_signed_v<To>, tree.operation.zero_point});
    return true;
}

template <class Tree>
    requires is_ending<Tree>
void offer_to_join(TensorGraph& graph, const Tree& tree, TensorNode& value, const TensorArray* output) {
    if (!graph.is_sound() || value.array.empty() || value.array.extents != value.inputs[0]->array.extents ||
        (output != nullptr && !has_dense_rows(*output, 1))) {
        return;
    }
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-static-cast-downcast): the tree's type says what it is.
    LayerPlan plan = static_cast<const WeightedStage*>(value.inputs[0]->stage)->plan();
    if (end_with(plan, graph.arena, tree)) {
        value.joined = graph.keep(WeightedStage(plan));
    }
}

} // namespace weft::detail::inline WEFT_ISA
