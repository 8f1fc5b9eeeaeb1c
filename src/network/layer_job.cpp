#include "layer_job.hpp"

#include "../elementwise/map_job.hpp"

#include <weft/engine/copy/stage.hpp>

namespace weft::detail {
namespace {

bool is_half(DataType type) { return type == DataType::F16 || type == DataType::BFLOAT16; }

std::size_t sign_index(const ITensorInfo& info) { return info.data_type() == DataType::QASYMM8 ? 0 : 1; }

std::optional<MapStep> conversion_if_half(DataType from, DataType to) {
    return is_half(from) || is_half(to) ? std::optional(conversion_step(from, to)) : std::nullopt;
}

BuildGraph between_conversions(const BuildLayer& build, std::span<const LayerOperand> inputs, DataType output) {
    std::vector<std::optional<MapStep>> before;
    for (const LayerOperand& input : inputs) {
        before.push_back(conversion_if_half(input.info().data_type(), DataType::F32));
    }
    return [build, before, after = conversion_if_half(DataType::F32, output)](TensorGraph& graph,
                                                                              TensorGraph::Values given) {
        std::array<TensorNode*, most_graph_inputs> floats{};
        for (std::size_t k = 0; k < given.size(); ++k) {
            floats[k] = before[k] ? before[k]->add_to(graph, {given[k]}) : given[k];
        }
        if (TensorNode* const result = build(graph, std::span(floats).first(given.size())); after) {
            after->add_to(graph, {result});
        }
    };
}

std::function<bool(TensorRun&)> shortcut_for(const std::shared_ptr<const TensorStage>& stage,
                                             std::uint64_t strided_inputs) {
    Arena unused({});
    return [stage, strided_inputs, scratch_bytes = stage->prepare(unused, {})](TensorRun& run) {
        bool is_possible = has_dense_rows(run.outputs[0], stage->traits.row_axes);
        for (std::size_t k = 0; k < run.inputs.size(); ++k) {
            is_possible = is_possible &&
                          (has_bit(strided_inputs, k) || has_dense_rows(run.inputs[k], stage->traits.input_row_axes));
        }
        if (is_possible) {
            run_alone(*stage, run, scratch_bytes);
        }
        return is_possible;
    };
}

} // namespace

Arrangement swapping(std::size_t axis) {
    Arrangement arrangement;
    std::swap(arrangement.axes[0], arrangement.axes[axis]);
    return arrangement;
}

std::uint32_t bits_of(const ITensorInfo& info, double value) {
    const bool is_zero_bits = value == 0 && info.quantization_info().uniform().offset == 0;
    return is_zero_bits ? 0 : PixelValue(value, info.data_type(), info.quantization_info()).value.u32;
}

std::vector<DataType> real_types(std::initializer_list<DataType> others) {
    std::vector types{DataType::F32, DataType::F16, DataType::BFLOAT16};
    std::ranges::copy(others, std::back_inserter(types));
    return types;
}

void check_broadcasts(const LayerOperand& operand, const TensorExtents& wanted, const TensorShape& shape) {
    if (!std::ranges::equal(operand.extents(), wanted,
                            [](Index own, Index other) { return own == other || own == 1; })) {
        refuse(operand.parameter.name, " has shape ", operand.info().tensor_shape(), "; wanted ", shape,
               ", or 1 on an axis to broadcast");
    }
}

Parameter layer_output(const ITensorInfo* output, const TensorShape& shape, const ITensorInfo& input, DataType type) {
    TensorInfo like(TensorShape(), 1, type, input.data_layout());
    if (is_data_type_quantized(type)) {
        const bool has_own =
            output != nullptr && (output->tensor_shape().is_set() || !output->quantization_info().empty());
        like.set_quantization_info((has_own ? *output : input).quantization_info());
    }
    return {"output", ACL_DST, resolve_output(output, shape, like)};
}

Parameter output_or_input(const char* name, int slot, const ITensorInfo* output, const ITensorInfo& model,
                          const ITensorInfo* input, int input_slot) {
    Parameter parameter{name, slot,
                        resolve_output(output == nullptr ? input : output, model.tensor_shape(), model, name)};
    parameter.input_slot = output == nullptr ? input_slot : ACL_UNKNOWN;
    return parameter;
}

MapStep step_with(const RowLoop& loop, double a, double b, Index element_size) {
    MapStep step{loop, element_size};
    step.settings.a = a;
    step.settings.b = b;
    return step;
}

MapStep from_codes(const ITensorInfo& info) {
    return step_with(step_table.active().from_codes[sign_index(info)], check_quantization("input", info).offset);
}

MapStep to_codes(const ITensorInfo& info, float unit) {
    const UniformQuantizationInfo codes = check_quantization("output", info);
    return step_with(step_table.active().to_codes[sign_index(info)], unit / codes.scale, codes.offset, 1);
}

MapStep conversion_step(DataType from, DataType to) {
    return {find_conversion(widening_table.active(), from, to)->loop, size_of(to)};
}

TensorNode* add_number(TensorGraph& graph, const float& number) {
    return add_constants(graph, std::as_bytes(std::span(&number, 1)), 4);
}

TensorNode* with_dense_channels(TensorGraph& graph, TensorNode* value) {
    return with_dense_rows(graph, library_copy_engine(), value, 1);
}

Prepared make_layer_job(LayerWork work, JobTraits traits) {
    std::vector<Parameter> parameters;
    GraphWork graphs;
    const std::span inputs = std::span(work.operands).subspan(work.builds.size());
    for (std::size_t k = 0; k < work.builds.size(); ++k) {
        graphs.builds.push_back(between_conversions(work.builds[k], inputs, work.operands[k].info().data_type()));
    }
    const bool converts = std::ranges::any_of(
        work.operands, [](const LayerOperand& operand) { return is_half(operand.info().data_type()); });
    if (work.alone != nullptr && !converts) {
        graphs.shortcut = shortcut_for(work.alone, work.strided_inputs);
    }
    for (LayerOperand& operand : work.operands) {
        graphs.arrangements.push_back(operand.arrangement);
        parameters.push_back(std::move(operand.parameter));
    }
    return make_graph_job(std::move(parameters), std::move(traits), std::move(graphs));
}

} // namespace weft::detail
