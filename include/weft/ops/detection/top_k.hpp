#pragma once

#include <weft/engine/detection/key_loops.hpp>
#include <weft/engine/detection/top_k.hpp>
#include <weft/engine/layer/typed.hpp>
#include <weft/ops/reduce/whole_image.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class T>
ScoreLoops score_loops_for() {
    return {&selection_loops<>, &layer_copies<T>(), make_keys<T>, sizeof(T), !std::integral<T>};
}

template <class T, class Target>
struct AmongTop {
    Index k;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        const TensorExtents& scores = inputs[0]->array.extents;
        graph.refuse(InTopKStage::check_shapes(scores, inputs[1]->array.extents, k));
        return graph.add(InTopKStage(score_loops_for<T>(), scores, k, std::is_signed_v<Target>), inputs,
                         inputs[1]->array.extents, 1);
    }
    bool operator==(const AmongTop&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Writes the k largest values along an axis, from the largest down, and their indices. The outputs have the scores'
/// shape, but for k on that axis. Of equals the lower index comes first, and NaN is above all. It runs at once, and
/// takes a TopOrder, an Executor and a Scratch.
template <std::size_t Axis, class T, detail::IndexElement Place, std::size_t Rank, detail::Reducible A,
          detail::ChoiceOrResource<TopOrder>... Options>
    requires(Axis < Rank && SameRank<A, View<T, Rank>> && ElementsAre<A, T>)
[[nodiscard]] Status top_k(const View<T, Rank>& values, const View<Place, Rank>& indices, const A& scores,
                           Options&&... options) {
    using namespace detail;
    static_assert(rank_for<A> == engine_rank, "top_k takes at most 7 axes: reshape some into one");
    const ChoiceAndPlacement chosen(TopOrder::largest, options...);
    const std::array outputs{argument_of<engine_rank>(values), argument_of<engine_rank>(indices)};
    const auto build = [&](TensorGraph& graph) {
        TensorNode* const input = lower(graph, scores);
        const TensorArray& output = outputs[0].array;
        TensorNode* const result =
            graph.add(TopKStage(score_loops_for<T>(), input->array.extents, Axis, chosen.choice), {&input, 1},
                      input->array.box().with(Axis, 0, output.extents[Axis]).end, sizeof(T));
        graph.check_fit(*result, output, false, "the outputs' ");
        graph.refuse(check_top(output.extents[Axis], input->array.extents[Axis], chosen.choice));
    };
    return run_graph<engine_rank>("top_k", outputs, chosen.placement, build, [] {});
}

/// For each row of `scores`, {classes, rows}: 1 if fewer than k classes score above the row's target, and else 0. A
/// target that scores NaN is out, and one that is no class fails `assign`.
template <detail::Reducible A, OfRank Targets>
    requires(detail::facts<A>.rank == 2 && detail::facts<Targets>.rank == 1 &&
             ElementsAre<Targets, std::int32_t, std::uint32_t>)
auto in_top_k(const A& scores, const Targets& targets, Index k) {
    using namespace detail;
    return layered<std::uint8_t, 1>(AmongTop<ElementOf<A>, ElementOf<Targets>>{k}, scores, targets);
}

} // namespace weft::inline WEFT_ISA
