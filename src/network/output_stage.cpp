#include "output_stage.hpp"

#include <weft/kernels/network/products.hpp>

namespace weft::detail {

OutputStage::OutputStage(const GEMMLowpOutputStageInfo& given, DataType output, Index columns)
    : is_fixed_point(given.type == GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT),
      multipliers{given.gemmlowp_multiplier}, shifts{given.gemmlowp_shift},
      offset(output == DataType::QSYMM16 ? 0 : given.gemmlowp_offset), step_{} {
    if (!is_fixed_point && (given.type != GEMMLowpOutputStageType::QUANTIZE_DOWN || output == DataType::QSYMM16 ||
                            given.is_quantized_per_channel)) {
        refuse("the output stage has type ", static_cast<int>(given.type),
               "; wanted QUANTIZE_DOWN_FIXEDPOINT, or for bytes and one multiplier QUANTIZE_DOWN");
    }
    if (given.is_quantized_per_channel) {
        multipliers = given.gemmlowp_multipliers;
        shifts = given.gemmlowp_shifts;
        if (std::ssize(multipliers) != columns || std::ssize(shifts) != columns) {
            refuse("the output stage has ", multipliers.size(), " multipliers and ", shifts.size(),
                   " shifts; wanted one of each for each of the ", columns, " columns");
        }
    }
    for (const std::int32_t shift : shifts) {
        if (const int least = is_fixed_point ? -31 : 0; shift < least || shift > 31) {
            refuse("the output stage's shift is ", shift, "; wanted ", least, " to 31");
        }
    }
    if (given.gemmlowp_min_bound > given.gemmlowp_max_bound) {
        refuse("the output stage's bounds are ", given.gemmlowp_min_bound, " and ", given.gemmlowp_max_bound,
               "; wanted the lower one first");
    }
    const std::size_t kind =
        static_cast<std::size_t>(output != DataType::QASYMM8) + static_cast<std::size_t>(output == DataType::QSYMM16);
    const auto [least, most] = std::array<std::pair<int, int>, 3>{{{0, 255}, {-128, 127}, {-32768, 32767}}}[kind];
    low = std::clamp(given.gemmlowp_min_bound, least, most);
    high = std::clamp(given.gemmlowp_max_bound, least, most);
    const StepTable& steps = step_table.active();
    step_ =
        step_with(is_fixed_point ? steps.fixed_point[kind] : steps.quantize_down[kind], low, high, kind == 2 ? 2 : 1);
    step_.settings.quantization[0].offset = offset;
    step_.settings.c = given.gemmlowp_multiplier;
    step_.settings.shift = given.gemmlowp_shift;
}

TensorNode* OutputStage::add_to(TensorGraph& graph, TensorNode* sums, TensorNode* bias) const {
    static constexpr std::array<std::int32_t, 1> zero{};
    const auto row_of = [&](std::span<const std::int32_t> values) {
        return add_constants(graph, std::as_bytes(values), 4, std::ssize(values));
    };
    bias = bias == nullptr ? row_of(zero) : bias;
    return is_fixed_point ? step_.add_to(graph, {sums, bias, row_of(multipliers), row_of(shifts)})
                          : step_.add_to(graph, {sums, bias});
}

DataType output_type_of(const GEMMLowpOutputStageInfo& stage, const ITensorInfo* output,
                        const std::vector<DataType>& types) {
    const DataType type =
        stage.output_data_type == DataType::UNKNOWN && output != nullptr ? output->data_type() : stage.output_data_type;
    if (std::ranges::find(types, type) == types.end()) {
        refuse("the output stage gives ", type, "; wanted an output_data_type that is one of ", types);
    }
    return type;
}

} // namespace weft::detail

namespace weft {

using namespace detail;

Prepared GEMMLowpOutputStageKernel::prepare(const ITensorInfo* input, const ITensorInfo* bias,
                                            const ITensorInfo* output, const GEMMLowpOutputStageInfo& stage) {
    using enum DataType;
    const Parameter sums = typed_input("input", ACL_SRC_0, input, {S32});
    const DataType type = output_type_of(stage, output, {QASYMM8, QASYMM8_SIGNED, QSYMM16});
    const Index columns = shape_of(*input)[0];
    LayerWork work{{{layer_output(output, input->tensor_shape(), *input, type)}, {sums}}, {}};
    if (bias != nullptr) {
        work.operands.push_back({row_input("bias", ACL_SRC_1, bias, {S32}, columns)});
    }
    work.builds.emplace_back(
        [checked = OutputStage(stage, type, columns)](TensorGraph& graph, TensorGraph::Values inputs) {
            return checked.add_to(graph, inputs[0], inputs.size() > 1 ? inputs[1] : nullptr);
        });
    return make_layer_job(std::move(work), {.effort = 2});
}

} // namespace weft
