#pragma once

#include <weft/ops/network/endings.hpp>

// What the typed layers that have weights share.
namespace weft::detail::inline WEFT_ISA {

/// Both floats of any size, or both bytes of either sign.
template <class Input, class Weight>
inline constexpr bool multiplies = [] {
    static_assert((ByteCode<Input> && ByteCode<Weight>) ||
                      ((std::same_as<Input, float> || Half<Input>) && (std::same_as<Weight, float> || Half<Weight>)),
                  "a layer's input and weights are both floats, or both bytes: convert one with weft::cast");
    return true;
}();

/// The type of the sums.
template <class T>
using SumOf = std::conditional_t<ByteCode<T>, std::int32_t, float>;

/// One for each output channel: floats, or s32 for bytes.
template <class Bias, class A>
concept BiasFor = OfRank<Bias> && facts<Bias>.rank == 1 &&
                  (ByteCode<ElementOf<A>> ? std::same_as<ElementOf<Bias>, std::int32_t> : Reals<Bias>);

template <LayerKind Kind, class Weight>
Fault plan_weights_of(LayerPlan& plan, const TensorExtents& extents, const ConvolutionOptions& options) {
    plan.kind = Kind;
    plan.loops = layer_loops_for<Weight, Kind != LayerKind::matrix>();
    plan.weight_codes = {std::same_as<Weight, std::int8_t>, options.zero_points.weights};
    return plan_weights(plan, extents, options);
}

/// Finishes a plan that has its weights, and adds its stage.
template <class Input>
TensorNode* add_weighted(TensorGraph& graph, LayerPlan plan, ZeroPoints zero_points, TensorStage::Inputs inputs) {
    plan.input_codes = {std::same_as<Input, std::int8_t>, zero_points.input};
    plan.weight_codes.zero = zero_points.weights;
    plan.has_bias = inputs.size() == (plan.is_packed ? 2 : 3);
    graph.refuse(plan_input(plan, inputs[0]->array.extents));
    if (const Index count = plan.has_bias ? inputs[1]->array.extents[0] : plan.output[0]; count != plan.output[0]) {
        graph.refuse(Fault{"the bias has {} elements; wanted one for each of the {} outputs", {count, plan.output[0]}});
    }
    return graph.is_sound() ? WeightedStage(plan).add_to(graph, inputs, 4) : graph.refuse(Fault());
}

/// Its operands are the input, any bias, and the weights.
template <LayerKind Kind, class Input, class Weight>
struct Weighing {
    static constexpr bool has_weights = true;
    ConvolutionOptions options;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        LayerPlan plan;
        const Fault fault = plan_weights_of<Kind, Weight>(plan, inputs.back()->array.extents, options);
        return fault ? graph.refuse(fault) : add_weighted<Input>(graph, plan, options.zero_points, inputs);
    }
    bool operator==(const Weighing&) const = default;
};

template <LayerKind Kind, std::size_t Rank, class A, class W, class... Bias>
auto weigh(const A& a, const W& weights, const ConvolutionOptions& options, const Bias&... bias) {
    using Layer = Weighing<Kind, ElementOf<decltype(widened(a))>, ElementOf<decltype(widened(weights))>>;
    return narrowed_like<A>(
        layered<SumOf<ElementOf<A>>, Rank>(Layer{options}, widened(a), widened(bias)..., widened(weights)));
}

struct PackedState {
    Status status;
    LayerPlan plan;
    ZeroPoints zero_points;
    std::shared_ptr<std::byte> memory;
};

/// A copy of weights in the order in which their layer reads them. Copies of it share that, and any number of threads
/// may use it at once. An expression keeps it alive.
template <class T, LayerKind Kind, std::size_t Rank, DataLayout Layout = DataLayout::NHWC>
class PackedWeights {
public:
    /// One that layers refuse.
    PackedWeights() = default;

    /// `weights` has its axes as the engines see them.
    PackedWeights(const View<const T, Rank>& weights, const ConvolutionOptions& options) {
        const Argument<engine_rank> argument = argument_of<engine_rank>(weights);
        const auto state = std::make_shared<PackedState>();
        state_ = state;
        state->zero_points = options.zero_points;
        if (const Status found = check_input(argument); !found) {
            state->status = about("the view of the weights", argument.fault, found);
        } else if (const Fault fault = plan_weights_of<Kind, T>(state->plan, argument.array.extents, options)) {
            state->status = failure(fault);
        } else if (state->memory = allocate_aligned(packed_bytes(state->plan)); state->memory == nullptr) {
            state->status = failure("there is no memory for ", packed_bytes(state->plan), " bytes of packed weights");
        } else {
            pack_weights(state->plan, argument.array, state->memory.get());
            state->plan.is_packed = true;
            state->plan.packed = state->memory.get();
        }
    }

    /// What was wrong with the weights or the options, as any layer that meets them says too.
    Status status() const {
        return state_ == nullptr ? failure("the packed weights are empty; wanted the result of a pack function")
                                 : state_->status;
    }

    /// The layer, on an input as the engines see it. Without zero points it has those of its options.
    template <class A, class... Bias>
    auto weigh(const A& a, const std::optional<ZeroPoints>& zero_points, const Bias&... bias) const {
        constexpr std::size_t rank =
            Kind == LayerKind::matrix && Rank > 2 ? std::max(Rank, facts<A>.rank) : facts<A>.rank;
        return narrowed_like<A>(
            layered<SumOf<T>, rank>(Use<ElementOf<A>>{*this, zero_points}, widened(a), widened(bias)...));
    }

    bool operator==(const PackedWeights&) const = default;

private:
    template <class Input>
    struct Use {
        static constexpr bool has_weights = true;
        PackedWeights weights;
        std::optional<ZeroPoints> zero_points;

        TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
            const Status found = weights.status();
            return found ? add_weighted<Input>(graph, weights.state_->plan,
                                               zero_points.value_or(weights.state_->zero_points), inputs)
                         : graph.refuse(found);
        }
        bool operator==(const Use&) const = default;
    };

    std::shared_ptr<const PackedState> state_;
};

/// Floats or bytes.
template <class T>
concept Packable = std::same_as<std::remove_const_t<T>, float> || ByteCode<std::remove_const_t<T>>;

} // namespace weft::detail::inline WEFT_ISA
