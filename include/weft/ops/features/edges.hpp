#pragma once

#include <weft/engine/features/edges.hpp>
#include <weft/engine/features/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Loops = EdgeLoops>
struct FindingEdges {
    EdgePlan plan;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        return add_edges(graph, inputs[0], plan, feature_loops_here<Loops>(), block_copies<1, 2, 4>);
    }
    bool operator==(const FindingEdges&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// 255 on edges, and 0 elsewhere: `canny(gaussian_blur<5>(image), {40, 100})`. It does no smoothing of its own.
template <GreyImage A>
auto canny(const A& image, const CannyOptions& options) {
    return detail::staged<std::uint8_t, 2>(detail::FindingEdges<>{{options}}, image);
}

} // namespace weft::inline WEFT_ISA
