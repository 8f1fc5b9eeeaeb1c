#include "image_job.hpp"

#include <weft/kernels/image/reduction.hpp>

namespace weft {

using namespace detail;

namespace {

/// One axis's reduction, of the input or of the stage before it.
struct Stage {
    std::size_t axis;
    ReductionLoop loop;
    ReductionSettings settings;
};

/// Writes a box of the last stage, which asks the one before it for each tile that it needs.
struct Chain {
    std::span<const Stage> stages;
    const ImageSource& input;

    static void write(const void* self, const ImageTarget& target) {
        const auto& [stages, input] = *static_cast<const Chain*>(self);
        const Chain before{stages.first(stages.size() - 1), input};
        ImageSource values = input;
        for (const Stage& stage : before.stages) {
            values.extents[stage.axis] = 1;
            values.first = nullptr;
            values.computed = {&before, write};
        }
        AxisReduction(stages.back().loop, stages.back().settings, values, stages.back().axis).write(target);
    }
};

const ReductionEntry& find_entry(ReductionOperation operation, const ITensorInfo* input) {
    check_option("operation", operation,
                 {"ARG_IDX_MAX", "ARG_IDX_MIN", "MEAN_SUM", "PROD", "SUM_SQUARE", "SUM", "MIN", "MAX"});
    const std::span entries = reduction_table.active().entries;
    std::vector<DataType> types;
    for (const ReductionEntry& entry : entries) {
        if (entry.operation == operation) {
            types.push_back(entry.input);
        }
    }
    const DataType type = check_input_type(input, types).data_type();
    const bool sums_complex =
        type == DataType::F32 && operation == ReductionOperation::SUM && input->num_channels() == 2;
    check_element("input", *input, type, sums_complex ? 2 : 1);
    return *std::ranges::find_if(
        entries, [&](const ReductionEntry& entry) { return entry.operation == operation && entry.input == type; });
}

Stage stage_of(const ReductionEntry& entry, const ITensorInfo& input, std::size_t axis) {
    const bool is_sum = entry.operation == ReductionOperation::SUM;
    const bool reads_quantization =
        is_data_type_quantized(entry.input) && (is_sum || entry.operation == ReductionOperation::PROD);
    const bool sums_bytes =
        input.element_size() == 1 && (reads_quantization || entry.operation == ReductionOperation::MEAN_SUM);
    if (const Fault fault = check_reduced_length(saturating_index(input.dimension(axis)), sums_bytes)) {
        refuse(fault);
    }
    const UniformQuantizationInfo quantization =
        reads_quantization ? check_quantization("input", input) : UniformQuantizationInfo{1};
    Stage stage{axis, entry.loop, {1, quantization.scale, quantization.offset}};
    stage.loop.copy_output = copy_engine.active().block_copy(stage.loop.output_size);
    return stage;
}

Prepared prepare_reduction(const ReductionEntry& entry, const ITensorInfo& input, const ITensorInfo* output,
                           const std::vector<std::size_t>& axes, bool keep_dims) {
    std::vector<Stage> stages;
    std::ranges::transform(axes, std::back_inserter(stages),
                           [&](std::size_t axis) { return stage_of(entry, input, axis); });
    // The input's axis for each of the output's.
    std::vector<std::size_t> kept;
    TensorShape shape(1);
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const bool is_reduced = std::ranges::find(axes, axis) != axes.end();
        if (keep_dims || !is_reduced) {
            shape.set(kept.size(), is_reduced ? 1 : input.dimension(axis));
            kept.push_back(axis);
        }
    }
    const bool finds_index = entry.operation <= ReductionOperation::ARG_IDX_MIN;
    const bool wants_unsigned = finds_index && output != nullptr && output->data_type() == DataType::U32;
    TensorInfo like(shape, input.num_channels(), wants_unsigned ? DataType::U32 : entry.output,
                    finds_index ? QuantizationInfo() : input.quantization_info());
    like.set_data_layout(input.data_layout());

    const auto body = [stages, kept](const ImageRun& run) {
        const ImageTarget given = run.target(0);
        ImageTarget target{given.corner, {}, {}};
        for (std::size_t axis = 0; axis <= kept.size(); ++axis) {
            const auto [from, to] =
                axis < kept.size() ? std::pair(axis, kept[axis]) : std::pair(channel_axis, channel_axis);
            target.box.set(to, given.box[from]);
            target.strides[to] = given.strides[from];
        }
        const ImageSource values = run.source(1);
        const Chain chain{stages, values};
        Chain::write(&chain, target);
    };
    return make_image_job({{"output", ACL_DST, resolve_output(output, shape, like)}, {"input", ACL_SRC, input}}, {},
                          body);
}

} // namespace

Prepared ReductionKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, unsigned axis,
                                  ReductionOperation operation, bool keep_dims) {
    const ReductionEntry& entry = find_entry(operation, input);
    if (axis >= MAX_DIMS) {
        refuse("axis is ", axis, "; wanted 0 to 5");
    }
    return prepare_reduction(entry, *input, output, {axis}, keep_dims);
}

Prepared ArgMinMaxKernel::prepare(const ITensorInfo* input, int axis, const ITensorInfo* output,
                                  ReductionOperation operation) {
    const ReductionEntry& entry = find_entry(operation, input);
    if (operation > ReductionOperation::ARG_IDX_MIN) {
        refuse("operation finds no index; wanted ARG_IDX_MAX or ARG_IDX_MIN");
    }
    return prepare_reduction(entry, *input, output, {check_axis(axis, axis < 0 ? input->num_dimensions() : MAX_DIMS)},
                             false);
}

Prepared ReduceMeanKernel::prepare(const ITensorInfo* input, const Coordinates& axes, bool keep_dims,
                                   const ITensorInfo* output) {
    const ReductionEntry& entry = find_entry(ReductionOperation::MEAN_SUM, input);
    std::vector<std::size_t> resolved;
    for (const Index axis : axes) {
        resolved.push_back(check_axis(axis, axis < 0 ? input->num_dimensions() : MAX_DIMS));
    }
    if (resolved.empty() ||
        std::ranges::any_of(resolved, [&](std::size_t axis) { return std::ranges::count(resolved, axis) > 1; })) {
        refuse("axes is ", axes, "; wanted at least one axis, and each once");
    }
    return prepare_reduction(entry, *input, output, resolved, keep_dims);
}

} // namespace weft
