#include "../facade/job.hpp"
#include "reduce_tables.hpp"

#include <weft/kernels/reduce/reduction.hpp>

namespace weft {

using namespace detail;

namespace {

const ReductionEntry& find_entry(ReductionOperation operation, const ITensorInfo* input, const ITensorInfo* output) {
    check_option("operation", operation,
                 {"ARG_IDX_MAX", "ARG_IDX_MIN", "MEAN_SUM", "PROD", "SUM_SQUARE", "SUM", "MIN", "MAX"});
    const std::span entries = reduction_table.active().entries;
    std::vector<DataType> types;
    for (const ReductionEntry& entry : entries) {
        if (entry.operation == operation && entry.output != DataType::S64) {
            types.push_back(entry.input);
        }
    }
    const DataType type = check_input_type(input, types).data_type();
    const bool sums_complex =
        type == DataType::F32 && operation == ReductionOperation::SUM && input->num_channels() == 2;
    check_element("input", *input, type, sums_complex ? 2 : 1);
    const ReductionEntry* found = nullptr;
    for (const ReductionEntry& entry : entries) {
        const bool is_wanted = found == nullptr || (output != nullptr && output->data_type() == entry.output);
        found = entry.operation == operation && entry.input == type && is_wanted ? &entry : found;
    }
    return *found;
}

ReductionSettings settings_for(const ReductionEntry& entry, const ITensorInfo& input) {
    if (!is_data_type_quantized(entry.input)) {
        return {};
    }
    if (entry.operation == ReductionOperation::SUM || entry.operation == ReductionOperation::PROD) {
        const UniformQuantizationInfo quantization = check_quantization("input", input);
        return {1, quantization.scale, quantization.offset};
    }
    // A mean needs only to know on which side of a code zero lies.
    return {1, 1, std::clamp(input.quantization_info().uniform().offset, -256, 256)};
}

/// A negative axis counts from the rank that the shape was written with.
std::size_t axis_of(const ITensorInfo& input, Index axis) {
    return check_axis(axis, axis < 0 ? input.tensor_shape().rank() : MAX_DIMS);
}

Prepared prepare_reduction(const ReductionEntry& entry, const ITensorInfo& input, const ITensorInfo* output,
                           const std::vector<std::size_t>& axes, bool keep_dims) {
    std::uint64_t reduced = 0;
    for (const std::size_t axis : axes) {
        reduced |= std::uint64_t{1} << axis;
    }
    const ReductionStage stage(entry.loop, settings_for(entry, input), library_block_copy,
                               array_of(input, {}, static_cast<Index>(input.num_channels())), reduced);
    refuse_if(check_reduced_length(stage.length(), entry.operation));

    // The input's axis for each of the output's.
    std::vector<std::size_t> kept;
    TensorShape shape = TensorShape::scalar();
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const bool is_reduced = std::ranges::find(axes, axis) != axes.end();
        if (keep_dims || !is_reduced) {
            if (axis < input.tensor_shape().rank()) {
                shape.set(kept.size(), is_reduced ? 1 : input.dimension(axis));
            }
            kept.push_back(axis);
        }
    }
    const bool gives_index = finds_index(entry.operation);
    const bool wants_unsigned = gives_index && output != nullptr && output->data_type() == DataType::U32;
    TensorInfo like(shape, input.num_channels(), wants_unsigned ? DataType::U32 : entry.output,
                    gives_index ? QuantizationInfo() : input.quantization_info());
    like.set_data_layout(input.data_layout());

    const auto body = [stage, kept](const JobRun& run) {
        TensorArray results = run.outputs[0];
        TensorBox box = run.box;
        for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
            const auto own = static_cast<std::size_t>(std::ranges::find(kept, axis) - kept.begin());
            box = own < kept.size() ? box.with(axis, run.box.start[own], run.box.end[own]) : box.with(axis, 0, 1);
            results.strides[axis] = own < kept.size() ? run.outputs[0].strides[own] : 0;
        }
        stage.run({{&results, 1}, run.inputs, stage.work_for(box)});
    };
    return make_job({{"output", ACL_DST, resolve_output(output, shape, like)}, {"input", ACL_SRC, input}},
                    {.splits_elements = true}, body);
}

} // namespace

Prepared ReductionKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Index axis,
                                  ReductionOperation operation, bool keep_dims) {
    const ReductionEntry& entry = find_entry(operation, input, output);
    return prepare_reduction(entry, *input, output, {axis_of(*input, axis)}, keep_dims);
}

Prepared ArgMinMaxKernel::prepare(const ITensorInfo* input, int axis, const ITensorInfo* output,
                                  ReductionOperation operation) {
    const ReductionEntry& entry = find_entry(operation, input, output);
    if (!finds_index(operation)) {
        refuse("operation finds no index; wanted ARG_IDX_MAX or ARG_IDX_MIN");
    }
    return prepare_reduction(entry, *input, output, {axis_of(*input, axis)}, false);
}

Prepared ReductionKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Coordinates& axes,
                                  ReductionOperation operation, bool keep_dims) {
    const ReductionEntry& entry = find_entry(operation, input, output);
    std::vector<std::size_t> resolved;
    for (const Index axis : axes.stated()) {
        resolved.push_back(axis_of(*input, axis));
    }
    if (resolved.empty() ||
        std::ranges::any_of(resolved, [&](std::size_t axis) { return std::ranges::count(resolved, axis) > 1; })) {
        refuse("axes is ", axes, "; wanted at least one axis, and each once");
    }
    if (resolved.size() > 1 && finds_index(operation)) {
        refuse("axes is ", axes, "; wanted one axis for an index");
    }
    return prepare_reduction(entry, *input, output, resolved, keep_dims);
}

Prepared ReduceMeanKernel::prepare(const ITensorInfo* input, const Coordinates& axes, bool keep_dims,
                                   const ITensorInfo* output) {
    return ReductionKernel::prepare(input, output, axes, ReductionOperation::MEAN_SUM, keep_dims);
}

} // namespace weft
