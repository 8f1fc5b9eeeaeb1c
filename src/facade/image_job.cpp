#include "image_job.hpp"

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/graph/driver.hpp>

namespace weft::detail {
namespace {

constexpr std::size_t most_image_inputs = 3;

/// A job's run with the channels of every tensor in front.
class ImageRun : public TensorRun {
public:
    ImageRun(const TensorRun& run, std::span<const std::size_t> x_axes) {
        for (std::size_t k = 0; k < x_axes.size(); ++k) {
            const TensorArray& array = run.operand(k);
            arrays_[k] = {array.first,
                          array.element_size,
                          array.alignment,
                          engine_rank,
                          channels_first(array.extents, x_axes[k]),
                          channels_first(array.strides, x_axes[k])};
        }
        outputs = {arrays_.data(), 1};
        inputs = {&arrays_[1], x_axes.size() - 1};
        box = {channels_first(run.box.start, x_axes[0]), channels_first(run.box.end, x_axes[0])};
        streaming = run.streaming;
    }
    ImageRun(const ImageRun&) = delete;
    ImageRun& operator=(const ImageRun&) = delete;
    ~ImageRun() = default;

private:
    std::array<TensorArray, 1 + most_image_inputs> arrays_;
};

/// Builds the graph of a run, and if that is sound calls finish(graph).
template <class Finish>
void with_graph(const BuildGraph& build, const TensorRun& run, bool is_trial, const Finish& finish) {
    const auto attempt = [&](Arena& arena) {
        TensorGraph graph(arena);
        graph.has_fixed_scratch = is_trial;
        std::array<TensorNode*, most_image_inputs> inputs{};
        std::ranges::transform(run.inputs, inputs.begin(), [&](const auto& array) { return graph.add_checked(array); });
        build(graph, std::span(inputs).first(run.inputs.size()));
        const TensorArray& output = run.outputs[0];
        if (TensorNode* const last = graph.last;
            graph.is_sound() && (last->stage == nullptr || !can_write(last->stage->traits, output, run.box))) {
            graph.add(CopyStage(library_copy_engine()), {&last, 1}, output.extents, output.element_size);
        }
        return graph.is_sound() ? finish(graph) : graph.status;
    };
    with_scratch(nullptr, attempt).throw_if_error();
}

void run_in_graph(const BuildGraph& build, const TensorRun& run, const Placement& placement = {}) {
    with_graph(build, run, placement.measured != nullptr, [&](TensorGraph& graph) {
        Schedule schedule(graph, graph.arena);
        if (graph.arena.is_full()) {
            return Status();
        }
        schedule.find_totals(run.box);
        return run_schedule(schedule, graph.arena, run.outputs, placement);
    });
}

/// `body` may do without the graph.
Prepared job_of(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                const BuildGraph& build, Job::Body body) {
    traits.splits_elements = true;
    traits.first_split_axis = std::max(traits.first_split_axis, x_axes[0] + 1);
    auto job = std::make_shared<Job>(std::move(parameters), std::move(traits), std::move(body));
    job->plan_with([&](const JobRun& run) {
        with_graph(build, ImageRun(run, x_axes), true, [](TensorGraph& /*graph*/) { return Status(); });
    });
    job->measure = [build, x_axes](const JobRun& run) {
        std::size_t bytes = 0;
        run_in_graph(build, ImageRun(run, x_axes), {.window = {}, .measured = &bytes});
        return bytes;
    };
    return job;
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

void run_alone(const PreparedStage& prepared, TensorRun& run) {
    const Index scratch_bytes = prepared.prepare();
    if (scratch_bytes == 0) {
        prepared.stage().run(run);
        return;
    }
    const auto attempt = [&](Arena& arena) {
        if (run.scratch = arena.take(scratch_bytes); !arena.is_full()) {
            prepared.stage().run(run);
        }
        return Status();
    };
    with_scratch(nullptr, attempt).throw_if_error();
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

TensorNode* add_constants(TensorGraph& graph, std::span<const std::byte> bytes, Index element_size, Index count,
                          std::size_t axis) {
    TensorArray array{const_cast<std::byte*>(bytes.data()), element_size};
    array.extents[axis] = count;
    array.strides[axis] = element_size;
    return graph.add_checked(array);
}

Prepared make_graph_job(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                        const BuildGraph& build) {
    return job_of(std::move(parameters), x_axes, std::move(traits), build,
                  [=](const JobRun& run) { run_in_graph(build, ImageRun(run, x_axes)); });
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
    std::array<TensorNode*, most_image_inputs> dense{};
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
                              size = static_cast<Index>(data_size_from_type(parameters[0].info.data_type()))](
                                 TensorGraph& graph, TensorGraph::Values inputs) {
        prepared.add_to(graph, inputs, extents, size);
    };
    return job_of(std::move(parameters), x_axes, std::move(traits), build, [=](const JobRun& given) {
        ImageRun run(given, x_axes);
        needs_no_copies(prepared.stage().traits, run) ? run_alone(prepared, run) : run_in_graph(build, run);
    });
}

} // namespace weft::detail
