#pragma once

#include <weft/engine/detection/overlap_loops.hpp>
#include <weft/engine/detection/suppression.hpp>
#include <weft/engine/layer/typed.hpp>
#include <weft/ops/reduce/whole_image.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Has one element, writes nothing, and hands on all of its inputs.
class WholeInputsStage final : public TensorStage {
public:
    WholeInputsStage(Index scratch_bytes, FunctionRef<void(const TensorRun&)> take)
        : scratch_bytes_(scratch_bytes), take_(take) {}

    TensorBox needs(std::size_t k, TensorBox /*box*/, Inputs inputs) const override { return inputs[k]->array.box(); }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override { return scratch_bytes_; }
    void run(const TensorRun& run) const override { take_(run); }

private:
    Index scratch_bytes_;
    FunctionRef<void(const TensorRun&)> take_;
};

/// The operands are boxes, scores and any labels.
template <class... Operands>
Reduced<std::size_t> suppress(std::span<Detection> kept, const SuppressionOptions& options, const Placement& placement,
                              const Operands&... operands) {
    constexpr bool has_labels = sizeof...(Operands) == 3;
    const SuppressionLoops loops{&selection_loops<>, &overlap_loops<>, make_keys<float>, &layer_copies<float>()};
    const auto suppressor_for = [&](const TensorExtents& scores, Arena& arena) {
        return Suppressor(loops, options, scores[0], scores[1], has_labels, arena);
    };
    Reduced<std::size_t> found;
    const auto take = [&](const TensorRun& run) {
        Arena arena = arena_over(run.scratch);
        const auto given =
            Candidates::sharing_boxes(run.inputs[0], run.inputs[1], has_labels ? run.inputs.back() : TensorArray());
        found.value = suppressor_for(given.scores.extents, arena).run_into(given, kept);
    };
    const auto build = [&](TensorGraph& graph) {
        const std::array inputs{lower(graph, operands)...};
        const TensorExtents& scores = inputs[1]->array.extents;
        graph.refuse(graph.is_sound() ? check_candidates(inputs[0]->array.extents, scores,
                                                         has_labels ? &inputs.back()->array.extents : nullptr, options)
                                      : Status());
        graph.refuse(check_list(graph, argument_of<engine_rank>(View<Detection, 1>(kept.data(), {kept.size()}))));
        if (graph.is_sound()) {
            const Index bytes = bytes_taken_by([&](Arena& arena) { static_cast<void>(suppressor_for(scores, arena)); });
            graph.add(WholeInputsStage(bytes, take), inputs, filled<engine_rank>(1), 0);
        }
    };
    found.status = run_graph<engine_rank>("non_max_suppression", {}, placement, build, [] {});
    return found;
}

template <class A, std::size_t Least>
concept RealsOfUpToThreeAxes = OfRank<A, Least> && facts<A>.rank <= 3 && Reals<A>;

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Visits boxes by falling score, and drops each that overlaps a kept one. `boxes` is {4, count} or {4, count, images};
/// `scores` is {count}, {count, classes} or {count, classes, images}. It counts the survivors, and lists as many as
/// `kept` holds, image by image. It runs at once, and takes an Executor for its operands and a Scratch.
template <detail::RealsOfUpToThreeAxes<2> Boxes, detail::RealsOfUpToThreeAxes<1> Scores, detail::Resource... Resources>
Reduced<std::size_t> non_max_suppression(std::span<Detection> kept, const Boxes& boxes, const Scores& scores,
                                         const SuppressionOptions& options, Resources&&... resources) {
    return detail::suppress(kept, options, detail::placement_of(resources...), detail::widened(boxes),
                            detail::widened(scores));
}

/// The same where each box has one score and a label, of the scores' shape. Only boxes of one label compete.
template <detail::RealsOfUpToThreeAxes<2> Boxes, detail::RealsOfUpToThreeAxes<1> Scores, OfRank Labels,
          detail::Resource... Resources>
    requires(SameRank<Scores, Labels> && ElementsAre<Labels, std::int32_t>)
Reduced<std::size_t> non_max_suppression(std::span<Detection> kept, const Boxes& boxes, const Scores& scores,
                                         const Labels& labels, const SuppressionOptions& options,
                                         Resources&&... resources) {
    return detail::suppress(kept, options, detail::placement_of(resources...), detail::widened(boxes),
                            detail::widened(scores), labels);
}

} // namespace weft::inline WEFT_ISA
