#include "../facade/job.hpp"

#include <weft/engine/movement/gather.hpp>
#include <weft/kernels/layout/gather.hpp>

namespace weft {

using namespace detail;

namespace {

template <class I>
Job::Body gathering(const ITensorInfo& input, const ITensorInfo& indices, std::size_t axis) {
    const GatherStage<engine_rank, I> stage(library_copy_engine(), axis, indices.tensor_shape().rank(), array_of(input),
                                            array_of(indices));
    return [stage](const JobRun& run) {
        refuse_if(stage.check(run.inputs));
        stage.run(run);
    };
}

Job::Body gathering_by_type(const ITensorInfo& input, const ITensorInfo& indices, std::size_t axis) {
    switch (indices.num_channels() == 1 ? indices.data_type() : DataType::UNKNOWN) {
    case DataType::U32: return gathering<std::uint32_t>(input, indices, axis);
    case DataType::S32: return gathering<std::int32_t>(input, indices, axis);
    case DataType::S64: return gathering<std::int64_t>(input, indices, axis);
    default: refuse("indices has type ", element_name(indices), "; wanted U32, S32 or S64");
    }
}

} // namespace

Prepared GatherKernel::prepare(const ITensorInfo* input, const ITensorInfo* indices, const ITensorInfo* output,
                               int axis) {
    const std::size_t along = check_axis(axis, check_input("input", input).tensor_shape().rank());
    const std::size_t added = check_input("indices", indices).tensor_shape().rank();
    if (std::max(along + 1, input->num_dimensions()) + added - 1 > MAX_DIMS) {
        refuse("input has shape ", input->tensor_shape(), " and indices ", indices->tensor_shape(),
               "; wanted a result of at most 6 axes");
    }
    TensorShape shape = TensorShape::scalar();
    for (std::size_t k = 0; k < std::min(input->tensor_shape().rank() + added - 1, MAX_DIMS); ++k) {
        shape.set(k, k >= along && k < along + added ? indices->dimension(k - along)
                                                     : input->dimension(k < along ? k : k + 1 - added));
    }
    return make_job({{"output", ACL_DST, resolve_output(output, shape, *input)},
                     {"input", ACL_SRC_0, *input},
                     {"indices", ACL_SRC_1, *indices}},
                    {}, gathering_by_type(*input, *indices, along));
}

} // namespace weft
