#include "graph_job.hpp"

#include <weft/core/unroll.hpp>
#include <weft/engine/copy/stage.hpp>
#include <weft/engine/graph/driver.hpp>

namespace weft::detail {
namespace {

/// Calls body(the run of one output, as stages see it).
template <class Body>
void with_arranged(const JobRun& given, std::span<const Arrangement> arrangements, std::size_t output,
                   const Body& body) {
    const TensorArray result = arrangements[output](given.outputs[output]);
    // Left as bytes, since most jobs use few of them.
    alignas(64) std::array<std::byte, most_graph_inputs * sizeof(TensorArray)> room;
    auto* const inputs = reinterpret_cast<TensorArray*>(room.data());
    for (std::size_t k = 0; k < given.inputs.size(); ++k) {
        new (inputs + k) TensorArray(arrangements[given.outputs.size() + k](given.inputs[k]));
    }
    TensorRun run{{&result, 1},
                  {inputs, given.inputs.size()},
                  given.job.traits().parallelisable ? arrangements[output](given.box) : result.box(),
                  given.streaming};
    body(run);
}

/// Builds the graph of a run, and if that is sound calls finish(graph).
template <class Finish>
void with_graph(const BuildGraph& build, const TensorRun& run, bool is_trial, const Finish& finish) {
    const auto attempt = [&](Arena& arena) {
        TensorGraph graph(arena);
        graph.has_fixed_scratch = is_trial;
        std::array<TensorNode*, most_graph_inputs> inputs{};
        std::ranges::transform(run.inputs, inputs.begin(), [&](const auto& array) { return graph.add_checked(array); });
        build(graph, std::span(inputs).first(run.inputs.size()));
        const TensorArray& output = run.outputs[0];
        if (TensorNode* const last = graph.last;
            graph.is_sound() && (last->stage == nullptr || !can_write(last->stage->traits, output, run.box))) {
            CopyStage copy(library_copy_engine());
            copy.traits.spanned_axes = last->stage != nullptr && last->stage->traits.row_axes > 0 ? 1 : 0;
            graph.add(copy, {&last, 1}, output.extents, output.element_size);
        }
        return graph.is_sound() ? finish(graph) : graph.status;
    };
    with_scratch(nullptr, attempt).throw_if_error();
}

void run_in_graph(const BuildGraph& build, const TensorRun& run, const Placement& placement = {}) {
    with_graph(build, run, placement.measured != nullptr, [&](TensorGraph& graph) {
        Schedule schedule(graph, graph.arena);
        if (graph.arena.is_full() || run.box.empty()) {
            return Status();
        }
        schedule.find_totals(run.box);
        return run_schedule(schedule, graph.arena, run.outputs, placement);
    });
}

/// Calls body(build, arranged run) for each output.
template <class Body>
void for_each_output(const GraphWork& work, const JobRun& given, const Body& body) {
    for (std::size_t k = 0; k < work.builds.size(); ++k) {
        with_arranged(given, work.arrangements, k, [&](TensorRun& run) { body(work.builds[k], run); });
    }
}

Window window_for(const ITensorInfo& output, const Arrangement& arrangement) {
    Window window = whole_window(output);
    for (std::size_t k = 0; k < engine_rank && !has_no_elements(output); ++k) {
        if (arrangement.lengths[k] != 0 && arrangement.axes[k] < MAX_DIMS) {
            window.set(arrangement.axes[k], {0, 1});
        }
    }
    return window;
}

} // namespace

TensorExtents Arrangement::extents_of(const TensorExtents& extents) const {
    return generate<engine_rank>([&](std::size_t k) { return lengths[k] == 0 ? extents[axes[k]] : lengths[k]; });
}

TensorArray Arrangement::operator()(const TensorArray& array) const {
    return {array.first,
            array.element_size,
            array.alignment,
            engine_rank,
            extents_of(array.extents),
            generate<engine_rank>([&](std::size_t k) { return wrapping_product(array.strides[axes[k]], steps[k]); })};
}

TensorBox Arrangement::operator()(const TensorBox& box) const {
    return {generate<engine_rank>([&](std::size_t k) { return lengths[k] == 0 ? box.start[axes[k]] : 0; }),
            extents_of(box.end)};
}

std::size_t channel_axis(DataLayout layout) {
    if (layout != DataLayout::NCHW && layout != DataLayout::NHWC) {
        refuse("the layout is UNKNOWN; wanted NCHW or NHWC, named by tensor_of or set_data_layout");
    }
    return layout == DataLayout::NCHW ? 2 : 0;
}

Arrangement as_pixels(DataLayout layout) {
    return channel_axis(layout) == 0 ? Arrangement() : Arrangement{{2, 0, 1, 3, 4, 5, 6}};
}

Arrangement as_planes(DataLayout layout) {
    return channel_axis(layout) == 2 ? Arrangement() : Arrangement{{1, 2, 0, 3, 4, 5, 6}};
}

TensorShape shape_with(const Arrangement& arrangement, const TensorExtents& extents, std::size_t rank) {
    TensorShape shape;
    for (std::size_t k = 0; k < engine_rank; ++k) {
        if (arrangement.axes[k] < MAX_DIMS) {
            shape.set(arrangement.axes[k], static_cast<std::size_t>(extents[k]));
        }
    }
    return shape.set_rank(rank);
}

TensorNode* add_constants(TensorGraph& graph, std::span<const std::byte> bytes, Index element_size, Index count,
                          std::size_t axis) {
    TensorArray array{const_cast<std::byte*>(bytes.data()), element_size};
    array.extents[axis] = count;
    array.strides[axis] = element_size;
    return graph.add_checked(array);
}

Prepared make_graph_job(std::vector<Parameter> parameters, JobTraits traits, GraphWork work) {
    traits.splits_elements = work.splits_elements;
    traits.window = traits.window.value_or(window_for(parameters[0].info, work.arrangements[0]));
    const auto kept = std::make_shared<const GraphWork>(std::move(work));
    Prepared job = make_job(std::move(parameters), std::move(traits), [kept](const JobRun& given) {
        for_each_output(*kept, given, [&](const BuildGraph& build, TensorRun& run) {
            if (!kept->shortcut || !kept->shortcut(run)) {
                run_in_graph(build, run);
            }
        });
    });
    job->plan_with([&](const JobRun& given) {
        for_each_output(*kept, given, [](const BuildGraph& build, const TensorRun& run) {
            with_graph(build, run, true, [](TensorGraph& /*graph*/) { return Status(); });
        });
    });
    job->measure = [kept](const JobRun& given) {
        std::size_t most = 0;
        for_each_output(*kept, given, [&](const BuildGraph& build, const TensorRun& run) {
            std::size_t bytes = 0;
            run_in_graph(build, run, {.window = {}, .measured = &bytes});
            most = std::max(most, bytes);
        });
        return most;
    };
    return job;
}

void run_alone(const TensorStage& stage, TensorRun& run, Index scratch_bytes) {
    if (scratch_bytes == 0) {
        stage.run(run);
        return;
    }
    const auto use = [&](std::byte* scratch) {
        run.scratch = scratch;
        stage.run(run);
    };
    with_scratch_of(scratch_bytes, use).throw_if_error();
}

} // namespace weft::detail
