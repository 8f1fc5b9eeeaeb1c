#include "entrants.hpp"
#include "onednn.hpp"

#include <weft/network.hpp>

// The layers of networks, on NHWC images, beside oneDNN on the same. Convolutions have constant weights, a bias and a
// ReLU.
namespace bench {
namespace {

constexpr Group network_layers{"layers"};
const Target ties_with_onednn{"oneDNN", 1.05};

bool is_layer_wanted(const std::string& name) { return Contest(network_layers.group, name).is_wanted(); }

/// Bytes are quantised.
template <class T, std::size_t Rank>
struct Values {
    explicit Values(const weft::Extents<Rank>& extents, float scale = 1)
        : buffer(weft::detail::element_count<Rank>(extents) * Index{sizeof(T)}, content_for<T>),
          view(buffer.data<T>(), extents) {
        weft::TensorShape shape;
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            shape.set(axis, static_cast<std::size_t>(extents[axis]));
        }
        const weft::DataType code = std::is_signed_v<T> ? weft::DataType::QASYMM8_SIGNED : weft::DataType::QASYMM8;
        tensor.allocator()->init(weft::TensorInfo(shape, 1, sizeof(T) == 1 ? code : weft::data_type_of<T>, {scale, 0})
                                     .set_data_layout(weft::DataLayout::NHWC));
        tensor.allocator()->import_memory(buffer.data()).throw_if_error();
    }

    Index bytes() const { return std::ssize(buffer.bytes()); }

    Buffer buffer;
    weft::View<T, Rank> view;
    weft::Tensor tensor;
};

/// Square, and padded by half the window.
struct LayerSize {
    Index side;
    Index channels;
    /// 0 for a depthwise convolution or a pooling.
    Index outputs;
    Index window;
    Index stride = 1;

    unsigned padding() const { return static_cast<unsigned>(window - 1) / 2; }
    Index result_side() const { return (side + 2 * Index{padding()} - window) / stride + 1; }
    Index results() const { return outputs == 0 ? channels : outputs; }
    weft::PadStrideInfo pad_stride() const {
        return {static_cast<unsigned>(stride), static_cast<unsigned>(stride), padding(), padding()};
    }
    std::string name(const std::string& kind) const {
        const auto square = [](Index length) { return std::to_string(length) + "x" + std::to_string(length); };
        return kind + " " + square(window) + (stride > 1 ? " by " + std::to_string(stride) + "s" : "") + " on " +
               square(side) + "x" + std::to_string(channels) + (outputs > 0 ? " to " + std::to_string(outputs) : "");
    }
};

#ifdef WITH_ONEDNN
Peer convolution_peer(const LayerSize& size, const weft::ITensor& in, const weft::ITensor& weights,
                      const weft::ITensor& bias, const weft::ITensor& out, float factor) {
    using namespace onednn;
    const dnnl::memory given =
        size.outputs == 0 ? memory_of(weights, {size.channels, 1, 1, size.window, size.window}, Tag::hwigo)
                          : memory_of(weights, {size.outputs, size.channels, size.window, size.window}, Tag::ohwi);
    const dnnl::memory biases = memory_of(bias, {size.results()}, Tag::a);
    dnnl::primitive_attr ending;
    dnnl::post_ops relu;
    relu.append_eltwise(1, dnnl::algorithm::eltwise_relu, 0, 0);
    ending.set_post_ops(relu);
    if (factor != 1) {
        ending.set_output_scales(0, {factor});
    }
    const dnnl::memory::dims padding(2, size.padding());
    const dnnl::convolution_forward::primitive_desc layer(
        {inference,
         dnnl::algorithm::convolution_direct,
         image_of(in).get_desc(),
         Description(given.get_desc().dims(), type_of(weights), Tag::any),
         biases.get_desc(),
         image_of(out).get_desc(),
         {size.stride, size.stride},
         padding,
         padding},
        ending, engine());
    return peer_of(dnnl::convolution_forward(layer), {{DNNL_ARG_SRC, image_of(in)},
                                                      {DNNL_ARG_WEIGHTS, reordered(given, layer.weights_desc())},
                                                      {DNNL_ARG_BIAS, biases},
                                                      {DNNL_ARG_DST, image_of(out)}});
}

Peer pooling_peer(const LayerSize& size, weft::PoolingType type, const weft::ITensor& in, const weft::ITensor& out) {
    using namespace onednn;
    const dnnl::memory::dims padding(2, size.result_side() == 1 ? 0 : size.padding());
    const auto algorithm =
        type == weft::PoolingType::MAX ? dnnl::algorithm::pooling_max : dnnl::algorithm::pooling_avg_exclude_padding;
    return peer_of(dnnl::pooling_forward({{inference,
                                           algorithm,
                                           image_of(in).get_desc(),
                                           image_of(out).get_desc(),
                                           {size.stride, size.stride},
                                           {size.window, size.window},
                                           padding,
                                           padding},
                                          engine()}),
                   {{DNNL_ARG_SRC, image_of(in)}, {DNNL_ARG_DST, image_of(out)}});
}

dnnl::memory matrix_of(const Values<float, 2>& values) {
    return onednn::memory_of(values.tensor, {values.view.extent(1), values.view.extent(0)}, onednn::Tag::ab);
}

Peer softmax_peer(const Values<float, 2>& in, const Values<float, 2>& out, int axis) {
    return onednn::peer_of(
        dnnl::softmax_forward({{onednn::inference, matrix_of(in).get_desc(), 1 - axis}, onednn::engine()}),
        {{DNNL_ARG_SRC, matrix_of(in)}, {DNNL_ARG_DST, matrix_of(out)}});
}

Peer layer_norm_peer(const Values<float, 2>& in, const Values<float, 2>& gamma, const Values<float, 2>& beta,
                     const Values<float, 2>& out) {
    using namespace onednn;
    const auto row_of = [](const Values<float, 2>& row) { return memory_of(row.tensor, {row.view.extent(0)}, Tag::a); };
    return peer_of(dnnl::layer_normalization_forward(
                       {{inference, matrix_of(in).get_desc(), 1e-5F,
                         dnnl::normalization_flags::use_scale | dnnl::normalization_flags::use_shift},
                        engine()}),
                   {{DNNL_ARG_SRC, matrix_of(in)},
                    {DNNL_ARG_SCALE, row_of(gamma)},
                    {DNNL_ARG_SHIFT, row_of(beta)},
                    {DNNL_ARG_DST, matrix_of(out)}});
}
#endif

/// T is float, or u8 with weights of s8.
template <class T>
void convolution_layer(const LayerSize& size) {
    constexpr bool has_codes = sizeof(T) == 1;
    const bool is_depthwise = size.outputs == 0;
    const std::string name =
        size.name(std::string(has_codes ? "q8 " : "f32 ") + (is_depthwise ? "depthwise" : "convolution"));
    if (!is_layer_wanted(name)) {
        return;
    }
    const float factor = has_codes ? 0.002F : 1;
    const Values<T, 3> in({size.channels, size.side, size.side});
    Values<std::conditional_t<has_codes, std::int8_t, float>, 4> weights(
        {size.channels, size.window, size.window, std::max<Index>(size.outputs, 1)}, factor);
    const Values<std::conditional_t<has_codes, std::int32_t, float>, 1> bias(weft::Extents<1>{size.results()});
    Values<T, 3> out({size.results(), size.result_side(), size.result_side()});
    weights.tensor.info()->set_are_values_constant(true);
    if constexpr (has_codes) {
        // Without dot products, oneDNN's pairs of products saturate unless the weights have 7 bits.
        weft::assign(weights.view, weights.view >> 1).throw_if_error();
        weft::assign(bias.view, bias.view >> 18).throw_if_error();
    }
    const auto ended = [&](const auto& sums) {
        if constexpr (has_codes) {
            return typed(out.view, weft::requantize<T>(sums, weft::FixedPointScale::of(factor)));
        } else {
            return typed(out.view, weft::relu(sums));
        }
    };
    const weft::ConvolutionOptions options{{size.stride, size.stride}, weft::BorderSize(size.padding())};
    const weft::ConvolutionInfo info{.pad_stride = size.pad_stride(),
                                     .activation = weft::ActivationLayerInfo::ActivationFunction::RELU};
    network_layers(
        name, out.buffer, in.bytes() + weights.bytes() + out.bytes(), ties_with_onednn,
        is_depthwise
            ? kernel<weft::DepthwiseConvolutionKernel>(&in.tensor, &weights.tensor, &bias.tensor, &out.tensor, info)
            : kernel<weft::ConvolutionLayerKernel>(&in.tensor, &weights.tensor, &bias.tensor, &out.tensor, info),
        {is_depthwise ? ended(weft::depthwise_conv2d(in.view, weft::at<3>(weights.view, 0), options, bias.view))
                      : ended(weft::conv2d(in.view, weft::pack_filters(weights.view, options), bias.view)),
         ONEDNN(convolution_peer(size, in.tensor, weights.tensor, bias.tensor, out.tensor, factor))},
        {.absolute = has_codes ? 1 : 1e-3, .type = weft::data_type_of<T>});
}

template <class T, weft::PoolingType Type>
void pooling_layer(const LayerSize& size) {
    constexpr auto nhwc = weft::DataLayout::NHWC;
    const bool is_global = size.window == size.side;
    const std::string name = size.name(std::string(sizeof(T) == 1 ? "q8 " : "f32 ") +
                                       (Type == weft::PoolingType::MAX ? "maximum" : "average"));
    if (!is_layer_wanted(name)) {
        return;
    }
    const Values<T, 3> in({size.channels, size.side, size.side});
    Values<T, 3> out({size.channels, size.result_side(), size.result_side()});
    const auto info =
        is_global ? weft::PoolingLayerInfo(Type, nhwc)
                  : weft::PoolingLayerInfo(Type, static_cast<unsigned>(size.window), nhwc, size.pad_stride(), true);
    const weft::PoolingOptions options{
        {size.window, size.window}, {size.stride, size.stride}, weft::BorderSize(size.padding())};
    network_layers(name, out.buffer, in.bytes() + out.bytes(), ties_with_onednn,
                   kernel<weft::PoolingKernel>(&in.tensor, &out.tensor, info),
                   {is_global ? typed(out.view, weft::global_pool<Type, nhwc>(in.view))
                              : typed(out.view, weft::pool<Type, nhwc>(in.view, options)),
                    ONEDNN(pooling_peer(size, Type, in.tensor, out.tensor))},
                   {.absolute = sizeof(T) == 1 ? 1 : 1e-5, .type = weft::data_type_of<T>});
}

std::string rows_name(const std::string& kind, Index columns, Index rows) {
    return kind + " of " + std::to_string(rows) + " rows of " + std::to_string(columns);
}

template <int Axis>
void softmax_layer(Index columns, Index rows) {
    const std::string name = rows_name(Axis == 0 ? "softmax" : "softmax down the columns", columns, rows);
    if (!is_layer_wanted(name)) {
        return;
    }
    const Values<float, 2> in({columns, rows});
    Values<float, 2> out({columns, rows});
    network_layers(name, out.buffer, 2 * in.bytes(), ties_with_onednn,
                   kernel<weft::SoftmaxKernel>(&in.tensor, &out.tensor, 1.0F, Axis),
                   {typed(out.view, weft::softmax<Axis>(in.view)), ONEDNN(softmax_peer(in, out, Axis))},
                   fused_rounding);
}

void layer_norm_layer(Index columns, Index rows) {
    const std::string name = rows_name("layer norm", columns, rows);
    if (!is_layer_wanted(name)) {
        return;
    }
    const Values<float, 2> in({columns, rows});
    const Values<float, 2> gamma({columns, 1});
    const Values<float, 2> beta({columns, 1});
    Values<float, 2> out({columns, rows});
    network_layers(name, out.buffer, 2 * in.bytes(), ties_with_onednn,
                   kernel<weft::LayerNormalizationKernel>(&in.tensor, &gamma.tensor, &beta.tensor, &out.tensor),
                   {typed(out.view, weft::layer_norm(in.view, weft::at<1>(gamma.view, 0), weft::at<1>(beta.view, 0))),
                    ONEDNN(layer_norm_peer(in, gamma, beta, out))},
                   fused_rounding);
}

} // namespace

void layer_contests() {
    // MobileNet's, and then those of other networks.
    constexpr std::array<LayerSize, 14> sizes{{{224, 3, 32, 3, 2},
                                               {112, 32, 0, 3},
                                               {112, 32, 64, 1},
                                               {112, 64, 0, 3, 2},
                                               {56, 128, 0, 3},
                                               {56, 128, 128, 1},
                                               {28, 256, 0, 3, 2},
                                               {14, 512, 0, 3},
                                               {14, 512, 512, 1},
                                               {7, 1024, 0, 3},
                                               {7, 1024, 1024, 1},
                                               {56, 144, 24, 1},
                                               {28, 120, 0, 5},
                                               {56, 64, 64, 3}}};
    std::ranges::for_each(sizes, convolution_layer<float>);
    convolution_layer<float>({14, 256, 256, 3});
    convolution_layer<float>({56, 64, 128, 3, 2});
    std::ranges::for_each(sizes, convolution_layer<std::uint8_t>);

    using enum weft::PoolingType;
    pooling_layer<float, MAX>({112, 64, 0, 3, 2});
    pooling_layer<float, MAX>({56, 64, 0, 2, 2});
    pooling_layer<float, AVG>({35, 192, 0, 3});
    pooling_layer<float, AVG>({7, 1024, 0, 7, 7});
    pooling_layer<std::uint8_t, MAX>({112, 64, 0, 3, 2});
    pooling_layer<std::uint8_t, AVG>({35, 192, 0, 3});
    pooling_layer<std::uint8_t, AVG>({7, 1024, 0, 7, 7});
    softmax_layer<0>(1000, 1);
    softmax_layer<0>(1000, 64);
    softmax_layer<0>(197, 2364);
    softmax_layer<0>(21, 8732);
    softmax_layer<1>(4096, 21);
    layer_norm_layer(768, 197);
    layer_norm_layer(96, 3136);
}

} // namespace bench
