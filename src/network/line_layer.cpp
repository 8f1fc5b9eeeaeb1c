#include "line_layer.hpp"

#include <weft/engine/line/stage.hpp>

namespace weft::detail {

Prepared make_line_job(LineLayer layer) {
    LayerWork work{std::move(layer.operands), {}};
    LayerOperand& output = work.operands[0];
    const TensorInfo& input = work.operands[1].info();
    LinePlan plan(shape_of(input), layer.axes, layer.parameter);
    const auto is_row = [&](const LayerOperand& learnt) {
        return layer.axes == 1 && learnt.extents() == TensorExtents{plan.length, 1, 1, 1, 1, 1, 1};
    };
    // The loops take rows themselves, and a step after them anything else.
    if (std::ranges::all_of(std::span(work.operands).subspan(2), is_row)) {
        plan.has_gamma = std::exchange(layer.has_gamma, false);
        plan.has_beta = std::exchange(layer.has_beta, false);
    }
    const auto stage = std::make_shared<const LineStage>(plan, library_line_loops(layer.rule), library_copy_engine());
    refuse_if(layer.rule >= LineRule::mean ? check_pooled(plan) : Fault());
    work.operands[1].parameter.may_be_output = true;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        output.arrangement.lengths[axis] = has_bit(layer.axes, axis) ? stage->extents()[axis] : 0;
    }

    std::optional<std::pair<MapStep, MapStep>> codes;
    if (input.element_size() == 1) {
        codes = {from_codes(input), to_codes(output.info(), layer.unit)};
    }
    const bool is_scaled = layer.has_gamma || layer.has_beta || layer.gamma != 1 || layer.beta != 0;
    work.builds.emplace_back([stage, codes, layer, is_scaled, affine = MapStep{step_table.active().affine}](
                                 TensorGraph& graph, TensorGraph::Values inputs) {
        TensorNode* const floats = codes ? codes->first.add_to(graph, {inputs[0]}) : inputs[0];
        TensorNode* result = stage->add_to(graph, codes || is_scaled ? std::span(&floats, 1) : inputs);
        if (is_scaled) {
            result = affine.add_to(graph, {result, layer.has_gamma ? inputs[1] : add_number(graph, layer.gamma),
                                           layer.has_beta ? inputs.back() : add_number(graph, layer.beta)});
        }
        return codes ? codes->second.add_to(graph, {result}) : result;
    });
    work.alone = codes || is_scaled ? nullptr : stage;
    work.strided_inputs = 1;
    return make_layer_job(std::move(work), {.effort = stage->traits.effort});
}

} // namespace weft::detail
