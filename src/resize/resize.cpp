#include "resize_job.hpp"

#include <weft/core/half.hpp>
#include <weft/engine/resize/letterbox.hpp>
#include <weft/engine/resize/pyramid.hpp>
#include <weft/kernels/resize/resize.hpp>

namespace weft {

using namespace detail;

namespace {

ResizeInput resizable(const ITensorInfo* input, DataLayout layout = DataLayout::UNKNOWN) {
    return {input, resize_table.active().resizable(), layout};
}

} // namespace

Prepared ResizeKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Interpolation interpolation,
                               Alignment alignment) {
    return prepare(input, output, interpolation, SamplingOptions{alignment});
}

Prepared ResizeKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Interpolation interpolation,
                               const SamplingOptions& options) {
    const ResizeInput image = resizable(input);
    refuse_if(check_sampling(interpolation, options, image.size));
    const ImageSize size = image.size_of_output(output);
    const Parameter result = image.output_of(output, size);
    const auto [across, down] = Sampling::of_image(image.size, size, interpolation, options);
    return image.job_for(result, image.plan_for(result.info, across, down));
}

Prepared LetterboxKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Interpolation interpolation,
                                  float level) {
    const ResizeInput image = resizable(input);
    refuse_if(check_sampling(interpolation, Alignment::centres));
    const ImageSize size = image.size_of_output(output);
    const Parameter result = image.output_of(output, size);
    const ImageRegion inner = Letterbox(image.size, size).inner();
    const ResizePlan plan = image.plan_to(inner.size(), result.info, static_cast<Weighting>(interpolation));
    const PreparedResize resize(plan, *image.entry->resize);
    const PixelValue element = element_at_level(result.info.data_type(), level);
    const auto build = [=](TensorGraph& graph, TensorGraph::Values inputs) {
        TensorNode* const margin = add_constants(graph, std::as_bytes(std::span(&element.value, 1)), plan.input_size);
        add_margins(graph, library_copy_engine(), 1, inner, size, resize.add_to(graph, inputs[0]), margin);
    };
    return make_graph_job({result, {"input", ACL_SRC, *input}}, {image.x, image.x}, {.effort = 2}, build);
}

Prepared ScaleKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const ScaleKernelInfo& info) {
    const ResizeInput image = resizable(input, info.data_layout);
    const ImageSize size = image.size_of_output(output);
    const Parameter result = image.output_of(output, size);
    check_option("border_mode", info.border_mode, {"UNDEFINED", "CONSTANT", "REPLICATE"});
    const bool is_centred = check_option("sampling_policy", info.sampling_policy, {"CENTER", "TOP_LEFT"}) == 0;
    if (is_centred && info.align_corners) {
        refuse("align_corners is set with CENTER; wanted TOP_LEFT");
    }
    Alignment alignment = is_centred ? Alignment::centres : Alignment::top_left;
    alignment = info.align_corners ? Alignment::corners : alignment;
    Weighting weighting = weighting_of(info.interpolation_policy);
    if (weighting == Weighting::area && size.width >= image.size.width && size.height >= image.size.height) {
        weighting = Weighting::nearest;
    }
    ResizePlan plan =
        image.plan_to(size, weighting == Weighting::nearest ? *input : result.info, weighting, alignment,
                      info.border_mode == BorderMode::UNDEFINED ? BorderMode::CONSTANT : info.border_mode);
    if (info.border_mode == BorderMode::CONSTANT) {
        const PixelValue element =
            info.constant_border_value.as_element(input->data_type(), 1, input->quantization_info());
        plan.constant = with_stored_type(
            input->data_type(), [&]<class T>(T /*zero*/) { return static_cast<float>(number_of(element.get<T>())); });
    }
    return image.job_for(result, plan);
}

Prepared PyramidDownKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    const ResizeInput image = resizable(input);
    const Sampling across = halving_of(image.size.width);
    const Sampling down = halving_of(image.size.height);
    const Parameter result = image.output_of(output, {across.outputs, down.outputs});
    return image.job_for(result, image.plan_for(result.info, across, down));
}

Prepared PyramidUpKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    const ResizeInput image = resizable(input);
    const ImageSize size = output != nullptr && output->tensor_shape().is_set()
                               ? image.size_of_output(output)
                               : ImageSize(2 * image.size.width, 2 * image.size.height);
    refuse_if(check_doubled(image.size, size));
    const Parameter result = image.output_of(output, size);
    return image.job_for(result, image.plan_for(result.info, doubling_of(image.size.width, size.width),
                                                doubling_of(image.size.height, size.height)));
}

} // namespace weft
