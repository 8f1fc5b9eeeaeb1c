// The convolutions of networks.

#include "../layers.hpp"

namespace differential {
namespace {

const PadStrideInfo same(1, 1, 1, 1);
const PadStrideInfo unpadded(1, 1, 0, 0);
const PadStrideInfo halving(2, 2, 0, 1, 0, 1, DimensionRoundingType::FLOOR);
const ActivationLayerInfo relu6(Activation::BOUNDED_RELU, 6);

struct Types {
    Operand input;
    Operand weights;
    Operand bias;
    Operand output;
};

const Types float_types{small_floats, small_floats, small_floats, f32};

Types types_of_codes(const Operand& codes) {
    return {codes, rescaled(codes, 0.05F, 3), s32.between(-9000, 9000), rescaled(codes, 3.1F, -20)};
}

/// For 24 output channels.
Types per_channel_types() {
    Types types = types_of_codes(qa8);
    std::vector<float> scales;
    for (const double k : counting(24)) {
        scales.push_back(static_cast<float>(0.0011 + 0.00013 * k));
    }
    types.weights = Operand(DataType::QSYMM8_PER_CHANNEL).quantized(QuantizationInfo(scales));
    return types;
}

/// Of square images and windows. A depthwise layer has 0 `filter_channels`.
struct Sizes {
    unsigned channels;
    unsigned side;
    unsigned filter_channels;
    unsigned window;
    unsigned outputs;
    unsigned output_side;
};

Case& add_layer(Catalogue& all, const std::string& title, const Configure& configure, const Types& types,
                DataLayout layout, const Sizes& s) {
    const Operand weights = s.filter_channels == 0
                                ? image_of(types.weights, layout, s.outputs, s.window, s.window)
                                : image_of(types.weights, layout, s.filter_channels, s.window, s.window, s.outputs);
    return summed(all.add_modelled("layer " + title + name_of(layout), configure,
                                   {image_of(types.input, layout, s.channels, s.side, s.side), weights,
                                    matrix_of(types.bias, s.outputs).laid_out(layout)},
                                   {image_of(types.output, layout, s.outputs, s.output_side, s.output_side)}));
}

void add_of_types(Catalogue& all, const Types& types, DataLayout layout) {
    const bool is_usual =
        types.input.type != DataType::QASYMM8_SIGNED && types.weights.type != DataType::QSYMM8_PER_CHANNEL;
    const auto add = [&](const char* title, const Configure& configure, const Sizes& sizes) -> Case& {
        return add_layer(all, title, configure, types, layout, sizes).modelled(is_usual);
    };
    const Size2D one(1, 1);
    const Size2D two(2, 2);
    add("convolution 3x3", weighted<NEConvolutionLayer>(same), {16, 12, 16, 3, 24, 12});
    add("convolution 1x1", weighted<NEConvolutionLayer>(unpadded), {32, 12, 32, 1, 24, 12});
    add("first convolution", weighted<NEConvolutionLayer>(halving, WeightsInfo(), one, relu6), {3, 32, 3, 3, 24, 16});
    add("dilated convolution", weighted<NEGEMMConvolutionLayer>(same, WeightsInfo(), two), {5, 13, 5, 3, 24, 11})
        .modelled(false);
    const bool is_per_channel = types.weights.type == DataType::QSYMM8_PER_CHANNEL;
    add("depthwise 3x3",
        weighted<NEDepthwiseConvolutionLayer>(same, 1U, is_per_channel ? ActivationLayerInfo() : relu6),
        {24, 16, 0, 3, 24, 16});
    add("depthwise 3x3 by 2s", weighted<NEDepthwiseConvolutionLayer>(halving), {24, 24, 0, 3, 24, 12});
    add("depthwise 5x5", weighted<NEDepthwiseConvolutionLayer>(PadStrideInfo(1, 1, 2, 2)), {24, 12, 0, 5, 24, 12});
    add("depthwise times 3", weighted<NEDepthwiseConvolutionLayer>(same, 3U), {8, 9, 0, 3, 24, 9}).modelled(false);
    add("dilated depthwise", weighted<NEDepthwiseConvolutionLayer>(same, 1U, ActivationLayerInfo(), two),
        {24, 13, 0, 3, 24, 11})
        .modelled(false);
    if (!is_per_channel) {
        add("transposed convolution", weighted<NEDeconvolutionLayer>(PadStrideInfo(2, 2, 1, 1)), {8, 6, 8, 3, 24, 11});
    }
}

void add_float_forms(Catalogue& all, DataLayout layout) {
    add_layer(all, "direct convolution", weighted<NEDirectConvolutionLayer>(same), float_types, layout,
              {8, 12, 8, 3, 8, 12});
    add_layer(all, "Winograd convolution", weighted<NEWinogradConvolutionLayer>(same), float_types, layout,
              {19, 9, 19, 3, 21, 9})
        .modelled(false);
    for (const Operand& type : {f32, qa8}) {
        all.add_modelled("layer im2col" + name_of(layout), unary<NEIm2Col>(Size2D(3, 3), same, false),
                         {image_of(type, layout, 8, 12, 12)}, {type.shaped(TensorShape(72U, 144U)).laid_out(layout)});
    }
}

void add_convolution_defects(Catalogue& all) {
    Types negative = per_channel_types();
    negative.input = negative.input.repeating({255});
    negative.weights = negative.weights.repeating({-100});
    add_layer(all, "rectified depthwise", weighted<NEDepthwiseConvolutionLayer>(same, 1U, relu6), negative,
              DataLayout::NHWC, {24, 8, 0, 3, 24, 8})
        .modelled(false)
        .differs("ReLU of a depthwise layer", {static_cast<double>(negative.output.quantization.uniform().offset)});
    all.add("convolution that rounds up",
            weighted<NEGEMMConvolutionLayer>(PadStrideInfo(2, 2, 0, 0, DimensionRoundingType::CEIL)),
            {matrix_of(f32, 3, 2).repeating({1, 2, 3, 4, 5, 6}), matrix_of(f32, 2, 2).repeating({1})},
            {matrix_of(f32, 2)})
        .differs("Convolution that rounds up", {12, 9});
}

} // namespace

void add_convolution_layers(Catalogue& all) {
    for (const DataLayout layout : both_layouts) {
        for (const Types& types : {float_types, types_of_codes(qa8), types_of_codes(qa8s), per_channel_types()}) {
            add_of_types(all, types, layout);
        }
        add_float_forms(all, layout);
    }
    add_layer(all, "depthwise 3x3", weighted<NEDepthwiseConvolutionLayer>(same), float_types, DataLayout::NHWC,
              {32, 20, 0, 3, 32, 20});
    const Types pointwise{qa8.quantized({0.1F, 9}), qa8.quantized({0.02F, 120}), s32.between(-9000, 9000),
                          qa8.quantized({0.5F, 7})};
    add_layer(all, "convolution 1x1", weighted<NEConvolutionLayer>(unpadded), pointwise, DataLayout::NHWC,
              {64, 12, 64, 1, 72, 12});
    all.add_modelled("layer col2im", unary<NECol2Im>(Size2D(12, 12)), {matrix_of(f32, 24, 144)},
                     {f32.shaped(TensorShape(12U, 12U, 24U))});
    add_convolution_defects(all);
}

} // namespace differential
