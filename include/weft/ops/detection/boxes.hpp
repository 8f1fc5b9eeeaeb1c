#pragma once

#include <weft/engine/detection/anchors.hpp>
#include <weft/engine/detection/decoding_loop.hpp>
#include <weft/engine/layer/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

constexpr Fault check_box_axis(const TensorNode& boxes) {
    const Index count = boxes.array.extents[0];
    return count == 4 ? Fault{} : Fault{"axis 0 has {} elements; wanted a box's 4", {count}};
}

template <class = void>
struct Decoding {
    DecodingPlan plan;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        TensorArray result = inputs[1]->array;
        std::ranges::transform(result.extents, inputs[0]->array.extents, result.extents.begin(),
                               [](Index own, Index other) { return own == 1 ? other : own; });
        graph.refuse(check_box_axis(*inputs[0]));
        graph.refuse(check_box_axis(*inputs[1]));
        graph.check_fit(*inputs[0], result, true, "the deltas' ");
        graph.refuse(plan.fault());
        return graph.add(DecodingStage(plan, decode_planes<>, layer_copies<float>()), inputs, result.extents, 4);
    }
    bool operator==(const Decoding&) const = default;
};

struct Anchoring {
    AnchorGrid grid;

    TensorNode* add_to(TensorGraph& graph, TensorStage::Inputs inputs) const {
        graph.refuse(check_box_axis(*inputs[0]));
        graph.refuse(check_grid(grid));
        return graph.add(AnchorStage(grid), inputs,
                         {4, inputs[0]->array.extents[1], grid.cells.width, grid.cells.height, 1, 1, 1}, 4);
    }
    bool operator==(const Anchoring&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The corners of boxes that have been moved by their deltas. Both are {4, ...}, and either broadcasts on the other
/// axes. The result has the deltas' type.
template <OfRank Boxes, OfRank Deltas>
    requires(Reals<Boxes> && Reals<Deltas> && SameRank<Boxes, Deltas>)
auto decode_boxes(const Boxes& boxes, const Deltas& deltas, const BoxCoding& coding = {}) {
    using namespace detail;
    return narrowed_like<Deltas>(
        layered<float, facts<Deltas>.rank>(Decoding<>{{coding}}, widened(boxes), widened(deltas)));
}

/// The corners of one cell's boxes, {4, count}, at every cell of a grid: {4, count, width, height}.
template <OfRank<2> Cell>
    requires(Reals<Cell> && detail::facts<Cell>.rank == 2)
auto anchor_boxes(const Cell& cell, const AnchorGrid& grid) {
    using namespace detail;
    return narrowed_like<Cell>(layered<float, 4>(Anchoring{grid}, widened(cell)));
}

} // namespace weft::inline WEFT_ISA
