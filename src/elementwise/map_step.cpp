#include "map_step.hpp"

#include "map_job.hpp"

#include <weft/engine/map/stage.hpp>
#include <weft/kernels/elementwise/activation.hpp>

namespace weft::detail {
namespace {

template <std::size_t Capacity>
TensorNode* add_map_stage(TensorGraph& graph, const MapStep& step, TensorGraph::Values inputs) {
    MapStage<engine_rank, Capacity> stage({step.loop, &step.settings, library_block_copy});
    auto extents = filled<engine_rank>(1);
    for (const TensorNode* const input : inputs) {
        std::ranges::transform(extents, input->array.extents, extents.begin(),
                               [](Index own, Index other) { return own == 1 ? other : own; });
        // Bands must not cut what the stage before makes together.
        if (const TensorStage* const before = input->stage) {
            stage.traits.spanned_axes |=
                before->traits.spanned_axes | before->traits.line_axes | (before->traits.row_axes > 0 ? 1 : 0);
        }
    }
    return graph.add(stage, inputs, extents, step.element_size);
}

} // namespace

TensorNode* MapStep::add_to(TensorGraph& graph, std::initializer_list<TensorNode*> inputs) const {
    return (inputs.size() < 4 ? add_map_stage<4> : add_map_stage<12>)(graph, *this, inputs);
}

MapStep step_of(const MapChoice& choice) {
    const MapSpecification map = specification_of(choice);
    return {map.entry->loop, static_cast<Index>(map.output().element_size()), map.settings};
}

std::optional<MapStep> activation_step(const ActivationLayerInfo& activation, const ITensorInfo& output) {
    if (!activation.enabled() || activation.activation() == ActivationLayerInfo::ActivationFunction::IDENTITY) {
        return std::nullopt;
    }
    const TensorInfo values(TensorShape(1), 1, is_floating(output.data_type()) ? DataType::F32 : output.data_type(),
                            output.quantization_info());
    return step_of(ActivationKernel::prepare(&values, &values, activation));
}

} // namespace weft::detail
