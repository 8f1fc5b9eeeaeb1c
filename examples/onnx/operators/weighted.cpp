#include "windows.hpp"

namespace runner {
namespace {

struct Convolution {
    /// Both of four axes, in ONNX's order. The weights' first axis is the outputs'.
    Value input;
    Value weights;
    std::optional<Value> bias;
    weft::ConvolutionInfo info;
    std::optional<Value> residual = std::nullopt;
};

/// ConvTranspose has the weights of each input channel together, and weft those of each output channel.
Value by_outputs(Program& p, const Value& weights, Index groups) {
    const Index inputs = weights.size(0) / groups;
    const Index taps = product_of(std::span(weights.shape).subspan(2));
    Dims sizes = weights.shape;
    sizes[0] = groups * weights.size(1);
    sizes[1] = inputs;
    return p.reshaped(p.reshaped(weights, {groups, inputs, weights.size(1), taps}).permuted({0, 2, 1, 3}), sizes);
}

/// Gives each channel a copy for each tap along the depth, so that every output slice is one image of a batch.
Value with_depth_in_channels(Program& p, const Value& x, const Window& z, bool is_transposed) {
    const Index depth = x.size(2);
    const Index slices = as_unsigned(z.outputs);
    Dims sources;
    for (Index k = 0; k < slices * z.size; ++k) {
        const Index shift = k % z.size * z.dilation - z.before;
        const Index spread = k / z.size - shift;
        const Index source = is_transposed ? spread / z.stride : k / z.size * z.stride + shift;
        sources.push_back(source >= 0 && source < depth && (!is_transposed || spread % z.stride == 0) ? source : depth);
    }
    const Value zero = number_like(p, x, x.quantization.uniform().offset);
    const Value taps = p.call<weft::GatherKernel>(padded(p, x, Dims(5), {0, 0, 1, 0, 0}, zero),
                                                  Value::constant(sources, {slices, z.size}), dense_out, 2);
    return p.reshaped(taps.permuted({0, 2, 1, 3, 4, 5}),
                      {x.size(0) * slices, x.size(1) * z.size, x.size(3), x.size(4)});
}

bool fold_batch_normalization(Program& p, Node& next, Convolution& layer) {
    if (next.type() != "BatchNormalization" || next.optional(0) || next.integer("training_mode", 0) != 0 ||
        next.integer("spatial", 1) != 1) {
        return false;
    }
    next.ignore({"momentum", "is_test"});
    const auto statistic = [&](Index k) { return p.cast(next.input(k), layer.weights.type); };
    const Values fused = p.call_all<weft::FuseBatchNormalizationKernel>(
        layer.weights.as_pixels(), statistic(3), statistic(4), dense_out, dense_out, layer.bias, statistic(2),
        statistic(1), next.real("epsilon", 1e-5F));
    layer.weights = fused[0].as_planes();
    layer.bias = fused[1];
    return true;
}

template <class Kernel>
Value run_layer(Program& p, const Convolution& layer) {
    const Out sums{layer.input.quantization.empty() ? layer.input.type : DataType::S32};
    const std::optional<Value> residual = layer.residual ? std::optional(layer.residual->as_pixels()) : std::nullopt;
    return p.call<Kernel>(layer.input.as_pixels(), layer.weights.as_pixels(), layer.bias, sums, layer.info, residual)
        .as_planes();
}

/// Takes over a batch normalisation, a sum and an activation that follow, in that order.
void absorb_followers(Program& p, Node& node, Convolution& layer, const Dims& shape) {
    node.absorb([&](Node& next) { return fold_batch_normalization(p, next, layer); });
    node.absorb([&](Node& next) {
        const std::optional<Value> other = next.optional(0) ? next.optional(0) : next.optional(1);
        const bool fits = next.type() == "Add" && next.inputs.size() == 2 && other && other->rank() == 4 &&
                          other->expanded(shape).shape == shape;
        layer.residual = fits ? other : std::nullopt;
        return fits;
    });
    node.absorb([&](Node& next) {
        layer.info.activation = activation_of(next).value_or(weft::ActivationLayerInfo());
        return layer.info.activation.enabled();
    });
}

Values convolution(Program& p, Node& node) {
    return {convolved(p, node, node.input(0), node.input(1), node.optional(2))};
}

Values gemm(Program& p, Node& node) {
    node.ignore({"broadcast"});
    weft::MatMulInfo info{node.integer("transA", 0) != 0, node.integer("transB", 0) != 0, node.real("alpha", 1),
                          node.real("beta", 1)};
    node.absorb([&](Node& next) {
        info.activation = activation_of(next).value_or(weft::ActivationLayerInfo());
        return info.activation.enabled();
    });
    return {p.call<weft::MatMulKernel>(node.input(0), node.input(1), node.optional(2), Out{node.input(0).type}, info)};
}

} // namespace

Value convolved(Program& p, Node& node, const Value& input, const Value& weights, std::optional<Value> bias) {
    const bool is_transposed = node.type() == "ConvTranspose";
    const unsigned groups = std::max(as_unsigned(node.integer("group", 1)), 1U);
    const Dims sizes(weights.shape.begin() + weights.axis(2), weights.shape.end());
    if (node.integers("kernel_shape", sizes) != sizes) {
        fail("kernel_shape is not that of the weights, ", text_of(sizes));
    }
    const auto windows = windows_of(node, input, sizes, is_transposed);
    const Window& y = at(windows, -2);
    const Window& x = at(windows, -1);
    Convolution layer{with_rows(p, input),
                      with_rows(p, is_transposed ? by_outputs(p, weights, groups) : weights),
                      std::move(bias),
                      {pad_stride_of(y, x), both(y, x, &Window::dilation), groups, {}, both(y, x, &Window::more)}};
    const Index outputs = layer.weights.size(0);
    if (windows.size() == 3) {
        layer.input = with_depth_in_channels(p, input, windows[0], is_transposed);
        layer.weights = p.reshaped(layer.weights, {outputs, layer.weights.size(1) * windows[0].size, y.size, x.size});
    } else if (input.rank() == 4 && input.quantization.empty()) {
        absorb_followers(p, node, layer, {input.size(0), outputs, y.outputs, x.outputs});
    }
    const Value image = is_transposed ? run_layer<weft::TransposedConvolutionKernel>(p, layer)
                                      : run_layer<weft::ConvolutionLayerKernel>(p, layer);
    return windows.size() == 3
               ? p.reshaped(image, {input.size(0), windows[0].outputs, outputs, image.size(2), image.size(3)})
                     .permuted({0, 2, 1, 3, 4})
               : at_rank_of(p, image, input);
}

Value multiplied(Program& p, const Value& a, const Value& b) {
    const Value rows = a.rank() == 1 ? p.reshaped(a, {1, a.count()}) : a;
    const Value columns = b.rank() == 1 ? p.reshaped(b, {b.count(), 1}) : b;
    const Value result = p.call<weft::MatMulKernel>(rows, columns, std::optional<Value>(),
                                                    Out{a.quantization.empty() ? a.type : DataType::S32});
    Dims sizes = result.shape;
    at(sizes, -2) = a.rank() == 1 ? -1 : at(sizes, -2);
    at(sizes, -1) = b.rank() == 1 ? -1 : at(sizes, -1);
    std::erase(sizes, -1);
    return p.reshaped(result, sizes);
}

Operators weighted_operators() {
    return {
        {"Conv", convolution},
        {"ConvTranspose", convolution},
        {"Gemm", gemm},
        {"MatMul", [](Program& p, Node& node) -> Values { return {multiplied(p, node.input(0), node.input(1))}; }},
    };
}

} // namespace runner
