#include "../facade/planned_job.hpp"

#include <weft/engine/copy/engine.hpp>
#include <weft/kernels/layout/permute.hpp>

namespace weft {
namespace detail {
namespace {

struct Copier {
    using Plan = CopyPlan<engine_rank>;

    void plan(Plan& plan, const TensorRun& run) const {
        engine.plan(plan, loops_over<2>(run.outputs, run.inputs, run.box), run.outputs[0].element_size, run.streaming);
    }

    void run(const Plan& plan, const std::array<std::byte*, 2>& first) const {
        // The checks let through only a copy of each element onto itself.
        if (first[destination] != first[source]) {
            engine.run(plan, first[destination], first[source]);
        }
    }

    CopyEngine<engine_rank> engine = library_copy_engine();
};

std::vector<Parameter> specify(const ITensorInfo* input, const ITensorInfo* output, const PermutationVector& perm) {
    const ITensorInfo& from = check_input("input", input);
    std::array<std::size_t, MAX_DIMS> listed{0, 1, 2, 3, 4, 5};
    std::ranges::copy(perm.stated(), listed.begin());
    const auto axes = Permutation<MAX_DIMS>::from(listed);
    if (!axes || perm.num_dimensions() == 0) {
        refuse("perm is ", perm, "; wanted a permutation: each axis from 0 up to its length, once");
    }
    TensorShape shape;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        shape.set(axis, from.dimension((*axes)[axis]));
    }
    shape.set_rank(std::max(from.tensor_shape().rank(), perm.num_dimensions()));
    return {{"output", ACL_DST, resolve_output(output, shape, from)}, {"input", ACL_SRC, from, *axes}};
}

} // namespace
} // namespace detail

using namespace detail;

Prepared PermuteKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const PermutationVector& perm) {
    return make_planned_job<2>(specify(input, output, perm), Copier());
}

Prepared TransposeKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    return PermuteKernel::prepare(input, output, {1, 0});
}

Prepared CopyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    const ITensorInfo& from = check_input("input", input);
    return make_planned_job<2>(
        {{"output", ACL_DST, resolve_output(output, from.tensor_shape(), from)}, {"input", ACL_SRC, from}}, Copier());
}

} // namespace weft
