#pragma once

#include "../elementwise/map_step.hpp"
#include "network_tables.hpp"

#include <weft/runtime/layer_info.hpp>

// What the kernels of network layers share: checks, element-wise steps, and the job of a stage between such steps.
namespace weft::detail {

struct LayerOperand {
    Parameter parameter;
    Arrangement arrangement{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.

    const TensorInfo& info() const { return parameter.info; }
    TensorExtents extents() const { return arrangement.extents_of(shape_of(info())); }
};

/// Swaps axis 0 with another, which puts a row along that.
Arrangement swapping(std::size_t axis);

/// For ConvolutionOptions or PoolingOptions.
template <class Options>
Options windows_of(const PadStrideInfo& info, const Size2D& dilation) {
    Options options;
    options.stride = {info.stride().first, info.stride().second};
    options.padding = {info.pad_top(), info.pad_right(), info.pad_bottom(), info.pad_left()};
    options.dilation = image_size_of(dilation);
    options.rounds_up = check_option("rounding", info.round(), {"FLOOR", "CEIL"}) == 1;
    return options;
}

/// The element of a tensor of up to 32 bits that is nearest to a real number, in the low end.
std::uint32_t bits_of(const ITensorInfo& info, double value);

/// The floats, and then `others`.
std::vector<DataType> real_types(std::initializer_list<DataType> others = {});
/// Requires each extent to be the one wanted, or 1.
void check_broadcasts(const LayerOperand& operand, const TensorExtents& wanted, const TensorShape& shape);

/// An output of that type with the input's layout. With no shape and no quantisation, it takes the input's.
Parameter layer_output(const ITensorInfo* output, const TensorShape& shape, const ITensorInfo& input, DataType type);
/// An output like `model`. If it is null, the input in that slot is written.
Parameter output_or_input(const char* name, int slot, const ITensorInfo* output, const ITensorInfo& model,
                          const ITensorInfo* input, int input_slot);

MapStep step_with(const RowLoop& loop, double a, double b = 0, Index element_size = 4);
/// The codes of a QASYMM8 or QASYMM8_SIGNED tensor less their offset, as floats.
MapStep from_codes(const ITensorInfo& info);
/// The nearest codes of one to floats that count in `unit`.
MapStep to_codes(const ITensorInfo& info, float unit);
/// Between F32 and a 16-bit float.
MapStep conversion_step(DataType from, DataType to);

/// One float, which must outlive the graph.
TensorNode* add_number(TensorGraph& graph, const float& number);
/// The value, or a copy of it if it is memory with gaps on axis 0.
TensorNode* with_dense_channels(TensorGraph& graph, TensorNode* value);

/// Adds an output's stages, and returns the last. It takes and gives F32 in place of the 16-bit floats.
using BuildLayer = std::function<TensorNode*(TensorGraph& graph, TensorGraph::Values inputs)>;

struct LayerWork {
    /// The outputs first.
    std::vector<LayerOperand> operands;
    std::vector<BuildLayer> builds;
    /// If set, the one stage that the one build adds where no input needs a copy. Runs then need no graph.
    std::shared_ptr<const TensorStage> alone = nullptr;
    /// Bit k is set if that stage takes input k with any strides.
    std::uint64_t strided_inputs = 0;
};

Prepared make_layer_job(LayerWork work, JobTraits traits);

/// For a stage that takes all the inputs as they are.
template <class Stage>
Prepared make_plain_job(const std::vector<LayerOperand>& operands, const Stage& stage, JobTraits traits = {}) {
    std::vector<Parameter> parameters;
    GraphWork work;
    for (const LayerOperand& operand : operands) {
        work.arrangements.push_back(operand.arrangement);
        parameters.push_back(operand.parameter);
    }
    work.builds.emplace_back(
        [stage, extents = operands[0].extents(),
         size = static_cast<Index>(operands[0].info().element_size())](TensorGraph& graph, TensorGraph::Values inputs) {
            std::array<TensorNode*, most_graph_inputs> dense{};
            std::ranges::transform(inputs, dense.begin(), [&](TensorNode* input) {
                return stage.traits.input_row_axes > 0 ? with_dense_channels(graph, input) : input;
            });
            graph.add(stage, std::span(dense).first(inputs.size()), extents, size);
        });
    traits.effort = stage.traits.effort;
    return make_graph_job(std::move(parameters), std::move(traits), std::move(work));
}

} // namespace weft::detail
