#include "resize_job.hpp"

namespace weft::detail {
namespace {

const ITensorInfo& check_resizable(const ITensorInfo* input, std::span<const ResizeEntry> entries) {
    using enum DataType;
    std::vector<DataType> types;
    std::ranges::transform(entries, std::back_inserter(types), &ResizeEntry::type);
    types.insert(types.end(), {QASYMM8, QASYMM8_SIGNED, QSYMM8, QASYMM16, QSYMM16});
    if (const Format format = check_input_type(input, types).format();
        format == Format::YUYV422 || format == Format::UYVY422) {
        refuse("input has format ", format,
               "; wanted whole pixels, as ColorConvertKernel or FrontEndKernel make of it");
    }
    return *input;
}

std::size_t x_axis_in(const ITensorInfo& info, DataLayout layout) {
    check_option("data_layout", layout, {"UNKNOWN", "NCHW", "NHWC"});
    if (layout == DataLayout::UNKNOWN || info.num_channels() > 1) {
        return image_x_axis("input", info);
    }
    return layout == DataLayout::NHWC ? 1 : 0;
}

} // namespace

PreparedResize::PreparedResize(const ResizePlan& plan, const ResizeMethods& methods) {
    methods.for_each_pass(plan, plan.input_size, [&](const ResizePlan& pass, Index size) {
        passes_.push_back({pass, size, PreparedStage(std::make_shared<ResizeStage<engine_rank>>(pass, 1))});
    });
}

TensorNode* PreparedResize::add_to(TensorGraph& graph, TensorNode* image) const {
    for (const auto& [plan, size, stage] : passes_) {
        image = stage.add_to(graph, {&image, 1}, resized_extents(image->array.extents, 1, plan), size);
    }
    return image;
}

ResizeInput::ResizeInput(const ITensorInfo* input, std::span<const ResizeEntry> entries, DataLayout layout)
    : info(check_resizable(input, entries)), x(x_axis_in(info, layout)), size(image_size(info, x)),
      entry(&*std::ranges::find(entries, code_type(info.data_type()), &ResizeEntry::type)) {
    refuse_if(check_sampled(size));
}

ImageSize ResizeInput::size_of_output(const ITensorInfo* output) const {
    check_not_null("output", output);
    if (!output->tensor_shape().is_set()) {
        refuse("output has no shape; wanted one that gives the new width and height");
    }
    const ImageSize wanted = image_size(*output, x);
    refuse_if(check_size(wanted));
    return wanted;
}

Parameter ResizeInput::output_of(const ITensorInfo* output, ImageSize new_size) const {
    TensorShape shape = info.tensor_shape();
    shape.set(x, static_cast<std::size_t>(new_size.width)).set(x + 1, static_cast<std::size_t>(new_size.height));
    TensorInfo like(info);
    if (output != nullptr && is_data_type_quantized(info.data_type()) && !output->quantization_info().empty()) {
        like.set_quantization_info(output->quantization_info());
    }
    return {"output", ACL_DST, resolve_output(output, shape, like)};
}

ResizePlan ResizeInput::plan_for(const ITensorInfo& output, const Sampling& across, const Sampling& down) const {
    ResizePlan plan{across, down, image_extents(info, x)[0], size_of(info.data_type())};
    if (is_data_type_quantized(output.data_type()) && info.quantization_info() != output.quantization_info()) {
        const UniformQuantizationInfo from = check_quantization("input", info);
        const UniformQuantizationInfo to = check_quantization("output", output);
        // A larger gain saturates every code but the offset's all the same.
        plan.gain = static_cast<float>(std::min(static_cast<double>(from.scale) / to.scale, 0x1p60));
        plan.origin = static_cast<float>(from.offset);
        plan.bias += static_cast<float>(to.offset);
    }
    return plan;
}

ResizePlan ResizeInput::plan_to(ImageSize new_size, const ITensorInfo& output, Weighting weighting, Alignment alignment,
                                BorderMode border) const {
    return plan_for(output, {size.width, new_size.width, weighting, alignment, border},
                    {size.height, new_size.height, weighting, alignment, border});
}

Prepared ResizeInput::job_for(Parameter output, const ResizePlan& plan) const {
    const ResizeMethods& methods = plan.x.weighting >= Weighting::binomial ? *entry->pyramid : *entry->resize;
    std::vector<ResizePlan> passes;
    methods.for_each_pass(plan, plan.input_size,
                          [&](const ResizePlan& pass, Index /*size*/) { passes.push_back(pass); });
    std::vector<Parameter> parameters{std::move(output), {"input", ACL_SRC, info}};
    if (passes.size() == 1) {
        return make_stage_job(std::move(parameters), {x, x}, {},
                              std::make_shared<ResizeStage<engine_rank>>(passes[0], 1));
    }
    return make_graph_job(std::move(parameters), {x, x}, {.effort = 3},
                          [resize = PreparedResize(plan, methods)](TensorGraph& graph, TensorGraph::Values inputs) {
                              resize.add_to(graph, inputs[0]);
                          });
}

PixelValue element_at_level(DataType type, float level) { return PixelValue(level).as_element(code_type(type), 1, {}); }

Weighting weighting_of(InterpolationPolicy policy) {
    constexpr std::array weightings{Weighting::nearest, Weighting::linear, Weighting::area};
    return weightings.at(
        static_cast<std::size_t>(check_option("the interpolation", policy, {"NEAREST_NEIGHBOR", "BILINEAR", "AREA"})));
}

} // namespace weft::detail
