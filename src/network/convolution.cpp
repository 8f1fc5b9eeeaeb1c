#include "weighted_layer.hpp"

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/product/im2col.hpp>
#include <weft/kernels/network/convolution.hpp>

namespace weft {

using namespace detail;

namespace {

ConvolutionOptions options_of(const ConvolutionInfo& info) {
    auto options = windows_of<ConvolutionOptions>(info.pad_stride, info.dilation);
    options.groups = info.groups;
    options.output_padding = image_size_of(info.output_padding);
    return options;
}

Prepared prepare_convolution(LayerKind kind, const ITensorInfo* input, const ITensorInfo* weights,
                             const ITensorInfo* bias, const ITensorInfo* output, const ConvolutionInfo& info,
                             const ITensorInfo* residual) {
    const Parameter image = WeightedLayer::input_of("input", input);
    const Parameter filters = WeightedLayer::weights_of("weights", weights, image);
    const Arrangement pixels = as_pixels(input->data_layout());
    if (weights->data_layout() != input->data_layout()) {
        refuse("weights has layout ", weights->data_layout(), "; wanted the input's, ", input->data_layout());
    }
    WeightedLayer layer(kind, {image, pixels}, {filters, pixels}, options_of(info));
    layer.set_output(output, shape_with(pixels, layer.extents(), input->tensor_shape().rank()), pixels);
    layer.set_bias("bias", bias);
    layer.set_residual("residual", ACL_SRC_3, residual, pixels);
    layer.set_activation(info.activation);
    return layer.make_job(pixels.axes[2]);
}

} // namespace

Prepared ConvolutionLayerKernel::prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                         const ITensorInfo* output, const ConvolutionInfo& info,
                                         const ITensorInfo* residual) {
    return prepare_convolution(LayerKind::convolution, input, weights, bias, output, info, residual);
}

Prepared DepthwiseConvolutionKernel::prepare(const ITensorInfo* input, const ITensorInfo* weights,
                                             const ITensorInfo* bias, const ITensorInfo* output,
                                             const ConvolutionInfo& info, const ITensorInfo* residual) {
    return prepare_convolution(LayerKind::depthwise, input, weights, bias, output, info, residual);
}

Prepared TransposedConvolutionKernel::prepare(const ITensorInfo* input, const ITensorInfo* weights,
                                              const ITensorInfo* bias, const ITensorInfo* output,
                                              const ConvolutionInfo& info, const ITensorInfo* residual) {
    return prepare_convolution(LayerKind::transposed, input, weights, bias, output, info, residual);
}

Prepared Im2ColKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Size2D& window,
                               const PadStrideInfo& pad_stride, bool has_bias, const Size2D& dilation,
                               unsigned groups) {
    const DataType type = check_input("input", input).data_type();
    if (input->num_channels() != 1 || input->element_size() > 4 || (has_bias && !is_floating(type))) {
        refuse("input has type ", element_name(*input),
               "; wanted one channel of up to 32 bits, and a float for a bias");
    }
    const LayerOperand image{{"input", ACL_SRC, *input}, as_pixels(input->data_layout())};
    const Im2ColPlan plan =
        plan_im2col(image.extents(), image_size_of(window), options_of({pad_stride, dilation, groups}),
                    input->data_layout() == DataLayout::NCHW);
    refuse_if(plan.fault);
    TensorExtents extents = plan.output;
    extents[0] = saturating_sum(extents[0], has_bias ? 1 : 0);
    return make_plain_job(
        {{{"output", ACL_DST, resolve_output(output, shape_with({}, extents, 0), *input)}, {.lengths = {extents[0]}}},
         image},
        Im2ColStage(plan, library_copy_engine(), bits_of(*input, 0), has_bias ? bits_of(*input, 1) : 0));
}

Prepared Col2ImKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Size2D& size) {
    const TensorExtents rows = shape_of(check_input("input", input));
    const auto [width, height] = image_size_of(size);
    refuse_if(check_size({width, height}));
    if (rows[1] != width * height || input->num_channels() != 1 || (rows[2] != 1 && input->num_dimensions() > 3)) {
        refuse("input is ", *input, "; wanted one channel, and (outputs, ", width * height,
               ", 1, batch) for a size of ", width, " by ", height);
    }
    // ACL takes the batch from axis 2 as well.
    const std::size_t batch = rows[2] == 1 ? 3 : 2;
    const LayerOperand planes{{"input", ACL_SRC, *input},
                              {{1, 1, 0, batch, 4, 5, part_axis}, {width, height}, {1, width, 1, 1, 1, 1, 1}}};
    TensorInfo like(*input);
    like.set_data_layout(DataLayout::NCHW);
    return make_plain_job(
        {{{"output", ACL_DST, resolve_output(output, shape_with({}, planes.extents(), 0), like)}}, planes},
        CopyStage(library_copy_engine()));
}

} // namespace weft
