#include "../facade/planned_job.hpp"
#include "samples.hpp"

#include <weft/engine/fourier/stage.hpp>
#include <weft/engine/signal/frames.hpp>
#include <weft/kernels/signal/fft.hpp>

namespace weft {

using namespace detail;

namespace {

/// Transforms along one or two axes, in the order in which they run.
struct Transforms {
    std::array<OwnedFourierPlan, 2> plans;
    std::vector<AxisTransform> axes;
    std::optional<MapStep> before;
    std::optional<MapStep> after;

    void add(std::size_t axis, std::size_t length, bool is_real, bool is_inverse, FftScaling scaling) {
        refuse_if(check_scaling(scaling));
        refuse_if(check_transform_length(saturating_index(length)));
        FourierPlan& plan = plans[axes.size()].plan = {static_cast<Index>(length), is_real, library_fourier_loops()};
        axes.push_back({&plan, axis, plan.direction(is_inverse, scaling), library_sample_copies()});
    }

    Status make_tables() {
        const Status status = make_fourier_tables(plans[0]);
        return status && axes.size() > 1 ? make_fourier_tables(plans[1]) : status;
    }

    void add_stages(TensorGraph& graph, TensorNode* value) const {
        for (const AxisTransform& transform : axes) {
            value = FourierStage(transform).add_to(graph, value);
        }
        if (after) {
            after->add_to(graph, {value});
        }
    }

    /// Where the output can hold what lies between the axes. It needs no more scratch than a graph.
    bool run_alone(const TensorRun& run) const {
        if (before || after || (axes.size() > 1 && axes[1].writes_reals())) {
            return false;
        }
        for (const TensorArray* from = run.inputs.data(); const AxisTransform& transform : axes) {
            const auto use = [&](std::byte* scratch) {
                transform_box(transform, run.outputs[0], *std::exchange(from, run.outputs.data()), run.box, scratch);
            };
            with_scratch_of(scratch_bytes(run.box), use).throw_if_error();
        }
        return true;
    }

    /// The most of any axis, so that none can fail once the first has written.
    Index scratch_bytes(const TensorBox& box) const {
        Index most = 0;
        for (const AxisTransform& transform : axes) {
            most = std::max(most, transform.scratch_bytes(box.with(transform.axis, 0, 1).count()));
        }
        return most;
    }
};

/// For the shortcut of one short line.
struct LineEngine {
    struct Plan {};
    AxisTransform transform;

    static void plan(Plan& /*plan*/, const JobRun& /*run*/) {}
    void run(const Plan& /*plan*/, const std::array<std::byte*, 2>& first) const {
        transform_if_small(*transform.plan, first[0], first[1], transform.direction);
    }
};

bool is_dense_line(const ITensorInfo& info) {
    return info.tensor_shape().total_size() == info.dimension(0) && info.strides_in_bytes()[0] == info.element_size();
}

Prepared make_transform_job(const std::shared_ptr<Transforms>& transforms, std::vector<Parameter> parameters,
                            GraphWork work) {
    work.arrangements.resize(parameters.size());
    work.splits_elements = false;
    for (const AxisTransform& transform : transforms->axes) {
        work.arrangements[0].lengths[transform.axis] = saturating_index(parameters[0].info.dimension(transform.axis));
    }
    Prepared job = make_graph_job(std::move(parameters), {.effort = 4}, std::move(work));
    make_tables_with(*job, [transforms] { return transforms->make_tables(); });
    return job;
}

/// The length of the real samples that give so many bins.
std::size_t samples_for(std::size_t bins, const ITensorInfo* output, std::size_t axis) {
    const bool is_given = output != nullptr && output->tensor_shape().is_set();
    const std::size_t samples = is_given ? output->dimension(axis) : 2 * std::max<std::size_t>(bins, 1) - 2;
    if (samples / 2 + 1 != bins) {
        refuse("input has ", bins, " bins on axis ", axis, "; wanted ", samples / 2 + 1, " for an output of ", samples,
               " samples");
    }
    return samples;
}

/// With `is_halved`, the first axis is that of real samples.
Prepared prepare_transforms(const ITensorInfo* input, const ITensorInfo* output, std::vector<std::size_t> axes,
                            FFTDirection direction, FftScaling scaling, bool is_halved) {
    Parameter signal = sample_input("input", ACL_SRC, input);
    signal.may_be_output = !is_halved;
    const bool is_inverse = check_option("direction", direction, {"Forward", "Inverse"}) == 1;
    if (std::ranges::max(axes) >= MAX_DIMS || (axes.size() > 1 && axes[0] == axes[1])) {
        refuse("the axes are ", axes, "; wanted different ones from 0 to ", MAX_DIMS - 1);
    }
    if (is_halved && is_complex(*input) != is_inverse) {
        refuse("input has type ", element_name(*input), "; wanted ", is_inverse ? "two channels" : "one channel",
               " in this direction");
    }
    const bool takes_real_part = !is_halved && is_complex(*input) && output != nullptr &&
                                 output->tensor_shape().is_set() && output->num_channels() == 1;
    const auto transforms = std::make_shared<Transforms>();
    transforms->before = widening_step(*input, !is_halved);
    if (takes_real_part) {
        transforms->after = MapStep{sample_step_table.active().real_part};
    }
    TensorShape shape = input->tensor_shape();
    const std::size_t first_axis = axes[0];
    if (is_inverse) {
        std::ranges::reverse(axes);
    }
    for (const std::size_t axis : axes) {
        const bool is_real = is_halved && axis == first_axis;
        const std::size_t length =
            is_real && is_inverse ? samples_for(shape[axis], output, axis) : input->dimension(axis);
        transforms->add(axis, length, is_real, is_inverse, scaling);
        if (is_real) {
            shape.set(axis, static_cast<std::size_t>(transforms->axes.back().output_length()));
        }
    }
    const Parameter result = sample_output(output, shape, !takes_real_part && !(is_halved && is_inverse), *input);
    GraphWork work;
    work.builds.emplace_back([transforms](TensorGraph& graph, TensorGraph::Values inputs) {
        transforms->add_stages(graph, transforms->before ? transforms->before->add_to(graph, {inputs[0]}) : inputs[0]);
    });
    work.shortcut = [transforms](const TensorRun& run) { return transforms->run_alone(run); };
    Prepared job = make_transform_job(transforms, {result, signal}, std::move(work));
    if (axes == std::vector<std::size_t>{0} && !transforms->before && !transforms->after && is_dense_line(*input) &&
        is_dense_line(result.info) && is_small(transforms->plans[0].plan)) {
        give_shortcut<2>(*job, LineEngine{transforms->axes[0]});
    }
    return job;
}

} // namespace

Prepared FFT1DKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT1DInfo& info) {
    return prepare_transforms(input, output, {info.axis}, info.direction, info.scaling, false);
}

Prepared FFT2DKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT2DInfo& info) {
    return prepare_transforms(input, output, {info.axis0, info.axis1}, info.direction, info.scaling, false);
}

Prepared RealFFT1DKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT1DInfo& info) {
    return prepare_transforms(input, output, {info.axis}, info.direction, info.scaling, true);
}

Prepared RealFFT2DKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT2DInfo& info) {
    return prepare_transforms(input, output, {info.axis0, info.axis1}, info.direction, info.scaling, true);
}

Prepared STFTKernel::prepare(const ITensorInfo* input, const ITensorInfo* window, const ITensorInfo* output, Index hop,
                             FftScaling scaling) {
    const Parameter signal = sample_input("input", ACL_SRC_0, input);
    const Framing framing{saturating_index(check_input("window", window).dimension(0)), hop};
    const Parameter weights = row_input("window", ACL_SRC_1, window, {DataType::F32}, framing.length);
    const auto transforms = std::make_shared<Transforms>();
    transforms->add(0, window->dimension(0), !is_complex(*input), false, scaling);
    refuse_if(framing.check());
    if (input->dimension(MAX_DIMS - 1) != 1) {
        refuse("input has shape ", input->tensor_shape(), "; wanted at most ", MAX_DIMS - 1, " axes");
    }
    TensorExtents extents = framing(array_of(*input)).extents;
    extents[0] = transforms->axes[0].output_length();
    transforms->before = product_step(*input, *window);
    GraphWork work;
    work.builds.emplace_back([transforms, framing](TensorGraph& graph, TensorGraph::Values inputs) {
        TensorNode* const frames = graph.add_checked(framing(inputs[0]->array));
        transforms->add_stages(graph, transforms->before->add_to(graph, {frames, inputs[1]}));
    });
    const TensorShape shape = shape_with({}, extents, std::min(input->tensor_shape().rank() + 1, MAX_DIMS));
    return make_transform_job(transforms, {sample_output(output, shape, true, *input), signal, weights},
                              std::move(work));
}

} // namespace weft
