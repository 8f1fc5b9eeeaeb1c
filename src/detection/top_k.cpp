#include "real_tensors.hpp"

#include <weft/engine/detection/top_k.hpp>
#include <weft/kernels/detection/top_k.hpp>

namespace weft {

using namespace detail;

namespace {

Parameter scores_input(const char* name, const ITensorInfo* info) {
    using enum DataType;
    return typed_input(name, ACL_SRC_0, info, real_or_quantized({U8, S8, U16, S16, U32, S32}));
}

ScoreLoops score_loops_of(const ITensorInfo& info) {
    const SelectionTable& table = selection_table.active();
    return {&table.selection, &library_copy_engine(),
            std::ranges::find(table.keys, code_type(info.data_type()), &KeyEntry::type)->make_keys,
            saturating_index(info.element_size()), is_floating(info.data_type())};
}

} // namespace

Prepared TopKKernel::prepare(const ITensorInfo* input, const ITensorInfo* values, const ITensorInfo* indices, Index k,
                             AnyAxis axis, TopOrder order) {
    const Parameter scores = scores_input("input", input);
    const std::size_t along = check_axis(axis.number, input->tensor_shape().rank());
    refuse_if(check_top(k, shape_of(*input)[along], order));
    TensorShape shape = input->tensor_shape();
    shape.set(along, static_cast<std::size_t>(k));
    const TensorInfo places(TensorShape(), 1, index_type_of(indices), input->data_layout());
    std::vector<Parameter> parameters{{"values", ACL_DST_0, resolve_output(values, shape, *input, "values")},
                                      {"indices", ACL_DST_1, resolve_output(indices, shape, places, "indices")},
                                      scores};
    Window window = whole_window(parameters[0].info);
    window.set(along, {0, std::min<Index>(k, 1)});

    const TopKStage stage(score_loops_of(*input), shape_of(*input), along, order);
    Arena unused({});
    const Index bytes = stage.prepare(unused, {});
    Prepared job = make_job(std::move(parameters), {.window = window, .effort = stage.traits.effort},
                            [stage, bytes](const JobRun& given) {
                                TensorRun run = static_cast<const TensorRun&>(given);
                                run_alone(stage, run, bytes);
                            });
    job->scratch_bytes = static_cast<std::size_t>(bytes);
    return job;
}

Prepared InTopKKernel::prepare(const ITensorInfo* predictions, const ITensorInfo* targets, const ITensorInfo* output,
                               unsigned k) {
    const Parameter scores = scores_input("predictions", predictions);
    const TensorExtents extents = shape_of(*predictions);
    check_shape("predictions", *predictions, TensorShape(extents[0], extents[1]));
    const Parameter wanted = row_input("targets", ACL_SRC_1, targets, {DataType::U32, DataType::S32}, extents[1]);
    refuse_if(InTopKStage::check_shapes(extents, shape_of(*targets), k));
    return make_plain_job(
        {{layer_output(output, TensorShape(extents[1]), *predictions, DataType::U8)}, {scores}, {wanted}},
        InTopKStage(score_loops_of(*predictions), extents, k, targets->data_type() == DataType::S32));
}

} // namespace weft
