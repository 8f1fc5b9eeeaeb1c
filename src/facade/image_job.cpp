#include "image_job.hpp"

#include <weft/engine/copy/stage.hpp>

namespace weft::detail {
namespace {

Prepared make_image_job(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                        GraphWork work) {
    for (const std::size_t x : x_axes) {
        work.arrangements.push_back(x == 1 ? Arrangement() : Arrangement{{part_axis, 0, 1, 2, 3, 4, 5}});
    }
    traits.first_split_axis = std::max(traits.first_split_axis, x_axes[0] + 1);
    return make_graph_job(std::move(parameters), std::move(traits), std::move(work));
}

/// Stands in a graph for a stage that is prepared already.
class BorrowedStage final : public TensorStage {
public:
    explicit BorrowedStage(const PreparedStage& prepared)
        : TensorStage(prepared.stage().traits), prepared_(&prepared) {}

    void run(const TensorRun& run) const override { prepared_->stage().run(run); }
    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        return prepared_->stage().needs(k, box, inputs);
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override { return prepared_->prepare(); }

private:
    const PreparedStage* prepared_;
};

bool needs_no_copies(const StageTraits& traits, const TensorRun& run) {
    return can_write(traits, run.outputs[0], run.box) && std::ranges::all_of(run.inputs, [&](const auto& input) {
               return has_dense_rows(input, traits.input_row_axes);
           });
}

} // namespace

TensorExtents image_extents(const ITensorInfo& info, std::size_t x) {
    TensorExtents extents = shape_of(info);
    extents[part_axis] = static_cast<Index>(info.num_channels());
    return channels_first(extents, x);
}

ImageSize image_size(const ITensorInfo& info, std::size_t x) {
    return {saturating_index(info.dimension(x)), saturating_index(info.dimension(x + 1))};
}

Prepared make_graph_job(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                        const BuildGraph& build) {
    return make_image_job(std::move(parameters), x_axes, std::move(traits), {{}, {build}});
}

Index PreparedStage::prepare() const {
    while (tables_->scratch_bytes < 0) {
        Arena arena(tables_->memory);
        if (const Index bytes = stage_->prepare(arena, {{}, filled<engine_rank>(too_large)}); arena.is_full()) {
            tables_->memory.assign(static_cast<std::size_t>(arena.wanted() + arena.wanted() / 4), {});
        } else {
            tables_->scratch_bytes = bytes;
        }
    }
    return tables_->scratch_bytes;
}

TensorNode* PreparedStage::add_to(TensorGraph& graph, TensorGraph::Values inputs, const TensorExtents& extents,
                                  Index element_size) const {
    std::array<TensorNode*, most_graph_inputs> dense{};
    std::ranges::transform(inputs, dense.begin(), [&](TensorNode* input) {
        return with_dense_rows(graph, library_copy_engine(), input, stage_->traits.input_row_axes);
    });
    return graph.add(BorrowedStage(*this), std::span(dense).first(inputs.size()), extents, element_size);
}

Prepared make_stage_job(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                        std::shared_ptr<const TensorStage> stage) {
    traits.effort = stage->traits.effort;
    const PreparedStage prepared(std::move(stage));
    const BuildGraph build = [prepared, extents = image_extents(parameters[0].info, x_axes[0]),
                              size = size_of(parameters[0].info.data_type())](TensorGraph& graph,
                                                                              TensorGraph::Values inputs) {
        prepared.add_to(graph, inputs, extents, size);
    };
    const auto shortcut = [prepared](TensorRun& run) {
        const bool is_possible = needs_no_copies(prepared.stage().traits, run);
        if (is_possible) {
            run_alone(prepared.stage(), run, prepared.prepare());
        }
        return is_possible;
    };
    return make_image_job(std::move(parameters), x_axes, std::move(traits), {{}, {build}, shortcut});
}

} // namespace weft::detail
