#include "samples.hpp"

#include <weft/engine/copy/stage.hpp>
#include <weft/kernels/signal/streams.hpp>

namespace weft {

using namespace detail;

Prepared OscillatorKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Oscillator* oscillator) {
    check_not_null("oscillator", oscillator);
    refuse_unless(oscillator->status());
    std::vector<Parameter> parameters;
    std::optional<MapStep> product;
    if (input != nullptr) {
        parameters.push_back(sample_input("input", ACL_SRC, input));
        parameters.back().may_be_output = true;
        product = product_step(TensorInfo(2, DataType::F32), *input);
    } else if (output == nullptr || !output->tensor_shape().is_set()) {
        refuse("input is null, and output has no shape; wanted one of them");
    }
    const ITensorInfo& model = *(input == nullptr ? output : input);
    parameters.insert(parameters.begin(), sample_output(output, model.tensor_shape(), true, model));
    const TensorExtents extents = shape_of(model);
    GraphWork work{.arrangements = std::vector<Arrangement>(parameters.size()), .builds = {}, .splits_elements = false};
    work.builds.emplace_back([=](TensorGraph& graph, TensorGraph::Values inputs) {
        TensorNode* const tone = ToneStage(tone_of(*oscillator), library_tone_loop()).add_to(graph, extents[0]);
        if (product) {
            product->add_to(graph, {tone, inputs[0]});
        } else if (tone->array.extents != extents) {
            graph.add(CopyStage(library_copy_engine()), {&tone, 1}, extents, 8);
        }
    });
    Prepared job =
        make_graph_job(std::move(parameters), {.parallelisable = false, .window = Window()}, std::move(work));
    job->body = [oscillator, write = std::move(job->body)](const JobRun& run) {
        write(run);
        oscillator->advance(run.outputs[0].extents[0]);
    };
    return job;
}

} // namespace weft
