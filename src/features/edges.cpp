#include "feature_job.hpp"

#include <weft/acl/features.hpp>
#include <weft/engine/features/edges.hpp>

namespace weft {

using namespace detail;

namespace {

Prepared prepare_edges(const ITensorInfo* input, const ITensorInfo* output, const EdgePlan& plan) {
    const ImageInput image("input", ACL_SRC, input);
    refuse_if(plan.check());
    refuse_if(check_border(plan.border, DataType::U8));
    const auto find_edges = [plan, arrangement = image.arrangement](const JobRun& run, const Placement& placement) {
        const Argument<engine_rank> edges{arrangement(run.outputs[0])};
        const auto build = [&](TensorGraph& graph) {
            TensorNode* const traced = add_edges(graph, graph.add_checked(arrangement(run.inputs[0])), plan,
                                                 library_feature_loops(), library_block_copy);
            if (!has_dense_rows(edges.array, 1)) {
                graph.add(CopyStage(library_copy_engine()), {&traced, 1}, edges.array.extents, 1);
            }
        };
        refuse_unless(run_graph<engine_rank>("the edges", {&edges, 1}, placement, build, [] {}));
    };
    return make_whole_job({output_like("output", ACL_DST, output, *input, DataType::U8), image.parameter}, find_edges,
                          true);
}

} // namespace

Prepared CannyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const CannyOptions& options) {
    return prepare_edges(input, output, {options});
}

Prepared AclCannyKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, int upper, int lower,
                                 int gradient_size, int norm, BorderMode mode, std::uint8_t constant) {
    if (norm != 1 && norm != 2) {
        refuse("the norm is ", norm, "; wanted 1 or 2");
    }
    const CannyOptions options{static_cast<double>(lower), static_cast<double>(upper), gradient_size,
                               norm == 1 ? GradientNorm::l1 : GradientNorm::l2};
    return prepare_edges(input, output, {options, Convention::acl, {mode, constant}});
}

} // namespace weft
