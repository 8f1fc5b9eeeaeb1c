#include "samples.hpp"

#include <weft/engine/fir/stream.hpp>
#include <weft/engine/graph/driver.hpp>
#include <weft/kernels/signal/streams.hpp>

namespace weft {

using namespace detail;

namespace {

struct Streamer {
    FirState* state;
    std::optional<MapStep> before;

    FirPlan plan() const {
        return {state->tap_count(),
                state->tap_size,
                state->sample_size,
                state->rates,
                library_fir_loop(state->sample_size, state->tap_size),
                library_sample_copies()};
    }

    void run_graph_of(const JobRun& run, const Placement& placement) const {
        const auto build = [&](TensorGraph& graph) {
            TensorNode* const given = graph.add_checked(run.inputs[0]);
            TensorNode* const input = before ? before->add_to(graph, {given}) : given;
            graph.add(FirStreamStage(plan(), *state, run.outputs[0]), {&input, 1}, input->array.extents, 0);
        };
        refuse_unless(run_graph<engine_rank>("the block", {}, placement, build, [] {}));
    }

    void operator()(const JobRun& run) const {
        const TensorArray& input = run.inputs[0];
        refuse_if(state->check());
        refuse_if(state->check_block(input.extents[0], run.outputs[0].extents[0]));
        if (before || input.empty()) {
            run_graph_of(run, {});
        } else {
            const FirStreamStage stage(plan(), *state, run.outputs[0]);
            TensorRun block{{}, run.inputs, input.box()};
            Arena unused({});
            run_alone(stage, block, stage.prepare(unused, block.box));
        }
    }
};

} // namespace

Prepared FIRKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, AnyFirFilter* filter) {
    Parameter signal = sample_input("input", ACL_SRC, input);
    check_shape("input", *input, TensorShape(input->dimension(0)));
    check_not_null("filter", filter);
    FirState& state = state_of(*filter);
    refuse_if(state.check());
    if (is_complex(*input) != (state.sample_size == 8)) {
        refuse("input has type ", element_name(*input), "; wanted the filter's ",
               is_complex(*input) ? "real" : "complex", " samples");
    }
    signal.may_be_output = state.rates.interpolation == state.rates.decimation;
    // Later blocks of this length may give one result more or fewer than the next.
    const Index samples = saturating_index(input->dimension(0));
    const Index least = results_within(samples, state.rates, state.rates.decimation - 1);
    const bool has_shape = output != nullptr && output->tensor_shape().is_set();
    const Index results =
        has_shape ? std::clamp(saturating_index(output->dimension(0)), least, results_within(samples, state.rates))
                  : filter->output_length(samples);
    const Streamer streamer{&state, widening_step(*input, false)};
    Prepared job = make_job(
        {sample_output(output, TensorShape(results), is_complex(*input) || state.tap_size == 8, *input), signal},
        {.parallelisable = false, .window = Window()}, streamer);
    job->measure = [streamer](const JobRun& run) {
        std::size_t bytes = 0;
        streamer.run_graph_of(run, {.window = {}, .measured = &bytes});
        return bytes;
    };
    return job;
}

} // namespace weft
