#include "../planned_job.hpp"

#include <weft/kernels/layout/permute.hpp>

namespace weft {
namespace detail {
namespace {

struct Copier {
    using Plan = CopyPlan<facade_rank>;

    void plan(Plan& plan, const Loops<facade_rank, 2>& loops, bool streaming) const {
        engine.plan(plan, loops, size, streaming);
    }

    void run(const Plan& plan, const std::array<std::byte*, 2>& first) const {
        // The checks let through only a copy of each element onto itself.
        if (first[destination] != first[source]) {
            engine.run(plan, first[destination], first[source]);
        }
    }

    CopyEngine engine;
    Index size;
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
    std::vector<Parameter> parameters = specify(input, output, perm);
    const Copier copier{copy_engine.active(), static_cast<Index>(input->element_size())};
    return std::make_shared<PlannedJob<2, Copier>>(std::move(parameters), copier);
}

Prepared TransposeKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    return PermuteKernel::prepare(input, output, {1, 0});
}

Prepared CopyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    return PermuteKernel::prepare(input, output, {0});
}

} // namespace weft
