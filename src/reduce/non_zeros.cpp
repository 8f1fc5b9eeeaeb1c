#include "total_job.hpp"

#include <weft/engine/reduce/non_zeros.hpp>
#include <weft/kernels/reduce/non_zeros.hpp>

namespace weft {

using namespace detail;

Prepared NonZeroKernel::prepare(const ITensorInfo* input, const ITensorInfo* indices, std::size_t* found) {
    const ComponentFinder::Pack pack = statistics_for("input", input).pack_non_zeros;
    check_element("input", *input, input->data_type(), 1);
    check_not_null("found", found);
    const TensorShape& shape = input->tensor_shape();
    const bool has_room = indices != nullptr && indices->tensor_shape().is_set();
    // Axes of 1 at the end may be listed or not.
    const std::size_t rank =
        has_room ? std::clamp(indices->dimension(0), std::min(shape.num_dimensions(), shape.rank()), MAX_DIMS)
                 : shape.rank();
    const TensorInfo list =
        resolve_output(indices, TensorShape(rank, has_room ? indices->dimension(1) : shape.total_size()),
                       TensorInfo(1, index_type_of(indices)), "indices");
    refuse_if(NonZeroLister<engine_rank>::check(array_of(list), shape_of(*input), rank));

    const auto body = [=, result = std::make_shared<ProcessLock>()](const JobRun& run) {
        const TensorArray& values = run.inputs[0];
        NonZeroLister lister(run.outputs[0], values.extents, values.element_size, pack);
        if (!values.empty()) {
            for_each_run({&library_copy_engine()}, run.inputs, values.box(),
                         [&](const Runs& runs, const TensorBox& /*box*/) { lister.add(runs[0]); });
        }
        const std::scoped_lock lock(*result);
        *found = static_cast<std::size_t>(lister.found);
    };
    return make_job({{"indices", ACL_DST, list}, {"input", ACL_SRC, *input}},
                    {.parallelisable = false, .window = Window()}, body);
}

} // namespace weft
