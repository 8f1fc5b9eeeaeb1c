#include "weighted_layer.hpp"

#include <weft/engine/copy/stage.hpp>
#include <weft/kernels/layout/reshape.hpp>
#include <weft/kernels/network/products.hpp>

namespace weft {

using namespace detail;

namespace {

Index image_elements(const TensorExtents& image) { return element_count(Shape<3>{image[0], image[1], image[2]}); }

/// How far apart weights that were trained in one layout have the elements of an image's three axes.
Shape<3> trained_steps(const TensorExtents& image, DataLayout layout, DataLayout trained) {
    if (layout == trained || layout == DataLayout::UNKNOWN || trained == DataLayout::UNKNOWN) {
        return {1, image[0], image[0] * image[1]};
    }
    return layout == DataLayout::NHWC ? Shape<3>{image[1] * image[2], 1, image[1]}
                                      : Shape<3>{image[2], image[0] * image[2], 1};
}

/// Sees the axis of the weights that has an image's elements as three, before the other axis.
Arrangement as_image_filters(std::size_t axis, const TensorExtents& image, const Shape<3>& steps) {
    return {{axis, axis, axis, 1 - axis, part_axis, part_axis, part_axis},
            {image[0], image[1], image[2]},
            {steps[0], steps[1], steps[2], 1, 1, 1, 1}};
}

void check_matrix(const char* name, const ITensorInfo& info) {
    if (info.num_dimensions() > 2) {
        refuse(name, " has shape ", info.tensor_shape(), "; wanted at most 2 axes");
    }
}

TensorShape flattened(const ITensorInfo& input, Index first) {
    const TensorExtents extents = shape_of(input);
    return shape_with({}, {first, extents[3], extents[4], extents[5], 1, 1, 1},
                      std::max<std::size_t>(input.tensor_shape().rank(), 3) - 2);
}

} // namespace

Prepared FullyConnectedKernel::prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                       const ITensorInfo* output, const FullyConnectedLayerInfo& info) {
    const Parameter values = WeightedLayer::input_of("input", input);
    const Parameter matrix = WeightedLayer::weights_of("weights", weights, values);
    check_matrix("weights", *weights);
    const std::size_t summed_axis = info.transpose_weights && !info.are_weights_reshaped ? 0 : 1;
    const Index depth = shape_of(*weights)[summed_axis];
    const TensorExtents image = shape_of(*input);
    if (depth != image[0] && depth != image_elements(image)) {
        refuse("weights has shape ", weights->tensor_shape(), "; wanted on axis ", summed_axis, " the ", image[0],
               " elements of the input's rows, or the ", image_elements(image), " of its images");
    }
    // Where both fit, only an output that has the input's batch axes keeps them.
    const bool keeps_axes = output != nullptr && output->num_dimensions() > 3;
    const bool flattens = depth == image_elements(image) && depth > 0 && (depth != image[0] || !keeps_axes);
    WeightedLayer layer =
        flattens
            ? WeightedLayer(
                  LayerKind::dense, {values},
                  {matrix, as_image_filters(summed_axis, image,
                                            trained_steps(image, input->data_layout(), info.weights_trained_layout))})
            : WeightedLayer(LayerKind::matrix, {values}, {matrix, swapping(1 - summed_axis)});
    if (flattens) {
        layer.set_output(output, flattened(*input, layer.extents()[0]), {{0, 4, 5, 1, 2, 3, part_axis}});
    } else {
        layer.set_output(output, shape_with({}, layer.extents(), input->tensor_shape().rank()), {});
    }
    layer.set_bias("bias", bias);
    layer.set_activation(info.activation_info);
    return layer.make_job(1);
}

Prepared ConvertFullyConnectedWeightsKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                                     const TensorShape& image, DataLayout trained_layout) {
    check_matrix("input", check_input("input", input));
    const TensorExtents extents = shape_of(TensorInfo(image, 1, DataType::U8));
    if (shape_of(*input)[1] != image_elements(extents) || input->num_channels() != 1) {
        refuse("input is ", *input, "; wanted one channel, and a row for each element of the first three axes of ",
               image);
    }
    const DataLayout layout = channel_axis(trained_layout) == 0 ? DataLayout::NCHW : DataLayout::NHWC;
    return make_plain_job(
        {{layer_output(output, input->tensor_shape(), *input, input->data_type()),
          as_image_filters(1, extents, trained_steps(extents, layout, layout))},
         {{"input", ACL_SRC, *input}, as_image_filters(1, extents, trained_steps(extents, layout, trained_layout))}},
        CopyStage(library_copy_engine()));
}

Prepared FlattenKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    check_input("input", input);
    const TensorInfo resolved = resolve_output(output, flattened(*input, image_elements(shape_of(*input))), *input);
    return ReshapeKernel::prepare(input, &resolved);
}

} // namespace weft
