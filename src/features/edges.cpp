#include "feature_job.hpp"

#include <weft/acl/features.hpp>
#include <weft/engine/features/edges.hpp>

namespace weft {

using namespace detail;

namespace {

void clear_around(const TensorArray& plane, const TensorBox& kept) {
    std::byte zero{};
    const TensorArray zeros{.first = &zero, .element_size = 1, .rank = plane.rank, .extents = filled<engine_rank>(1)};
    const TensorBox rows = plane.box().with(1, kept.start[1], kept.end[1]);
    for (const TensorBox& side :
         {plane.box().with(1, 0, kept.start[1]), rows.with(0, 0, kept.start[0]),
          rows.with(0, kept.end[0], plane.extents[0]), plane.box().with(1, kept.end[1], plane.extents[1])}) {
        if (!side.empty()) {
            copy_box(library_copy_engine(), plane, zeros, side, false);
        }
    }
}

Prepared prepare_edges(const ITensorInfo* input, const ITensorInfo* output, const EdgePlan& plan) {
    const ImageInput image = ImageInput("input", ACL_SRC, input).valid_part();
    refuse_if(plan.check());
    refuse_if(check_border(plan.border, DataType::U8));
    const auto find_edges = [plan, image](const JobRun& run, const Placement& placement) {
        const Argument<engine_rank> edges{image.pixels_of(run.outputs[0])};
        const auto build = [&](TensorGraph& graph) {
            TensorNode* const traced = add_edges(graph, graph.add_checked(image.pixels_of(run.inputs[0])), plan,
                                                 library_feature_loops(), library_block_copy);
            if (!has_dense_rows(edges.array, 1)) {
                graph.add(CopyStage(library_copy_engine()), {&traced, 1}, edges.array.extents, 1);
            }
        };
        refuse_unless(run_graph<engine_rank>("the edges", {&edges, 1}, placement, build, [] {}));
        if (placement.measured == nullptr) {
            clear_around(image.arrangement(run.outputs[0]), image.box);
        }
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
