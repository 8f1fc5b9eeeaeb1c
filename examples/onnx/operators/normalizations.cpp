#include "operators.hpp"

namespace runner {
namespace {

constexpr auto mean = weft::ReductionOperation::MEAN_SUM;

/// The mean and the variance.
std::array<Value, 2> moments_of(Program& p, const Value& x, const Dims& axes) {
    const Value centre = reduced(p, x, axes, mean);
    return {centre, reduced(p, p.call<weft::SquaredDifferenceKernel>(x, centre, out), axes, mean)};
}

/// Applies a function of images to any tensor whose axis 1 is its channels.
Value on_pixels(Program& p, const Value& x, const std::function<Value(const Value&)>& function) {
    const Index pixels = x.rank() < 3 ? 1 : product_of(std::span(x.shape).subspan(2));
    const Value image = x.rank() == 4 ? x : p.reshaped(x, {x.size(0), x.size(1), 1, pixels});
    return p.reshaped(function(image.as_pixels()).as_planes(), x.shape);
}

Values batch_normalization(Program& p, Node& node) {
    const Value x = node.input(0);
    const auto given = [&](Index k) { return p.cast(node.input(k), x.type); };
    node.ignore({"is_test", "spatial"});
    const float momentum = node.real("momentum", 0.9F);
    std::array statistics{given(3), given(4)};
    Values results{x};
    if (node.integer("training_mode", 0) != 0) {
        Dims axes = counting(x.rank());
        std::erase(axes, 1);
        for (std::size_t k = 0; const Value& moment : moments_of(p, x, axes)) {
            const Value running =
                multiply(p, std::exchange(statistics[k], p.reshaped(moment, {x.size(1)})), number_like(p, x, momentum));
            results.push_back(add(p, running, multiply(p, statistics[k++], number_like(p, x, 1 - momentum))));
        }
    }
    results[0] = on_pixels(p, x, [&](const Value& image) {
        return p.call<weft::BatchNormalizationKernel>(image, out, statistics[0], statistics[1], given(2), given(1),
                                                      node.real("epsilon", 1e-5F));
    });
    return results;
}

Values instance_normalization(Program& p, Node& node) {
    return {on_pixels(p, node.input(0), [&](const Value& image) {
        return p.call<weft::InstanceNormalizationKernel>(image, node.input(1), node.input(2), out,
                                                         node.real("epsilon", 1e-5F));
    })};
}

Values local_response_normalization(Program& p, Node& node) {
    const weft::NormalizationLayerInfo info(weft::NormType::CROSS_MAP, as_unsigned(node.integer("size", 0)),
                                            node.real("alpha", 1e-4F), node.real("beta", 0.75F), node.real("bias", 1));
    return {on_pixels(p, node.input(0), [&](const Value& image) {
        return p.call<weft::LocalResponseNormalizationKernel>(image, out, info);
    })};
}

Values layer_normalization(Program& p, Node& node) {
    const Value x = node.input(0);
    const Index first = x.axis(node.integer("axis", -1));
    const float epsilon = node.real("epsilon", 1e-5F);
    node.ignore({"stash_type"});
    Values results{p.call<weft::LayerNormalizationKernel>(x, node.input(1), node.optional(2), out, epsilon,
                                                          as_unsigned(x.rank() - first))};
    if (node.wants_output(1) || node.wants_output(2)) {
        const Dims all = counting(x.rank());
        const auto [centre, variance] = moments_of(p, p.cast(x, DataType::F32), {all.begin() + first, all.end()});
        results.insert(results.end(),
                       {centre, p.call<weft::RsqrtKernel>(add(p, variance, Value::scalar(epsilon)), out)});
    }
    return results;
}

Values mean_variance_normalization(Program& p, Node& node) {
    const Value x = node.input(0);
    const auto [centre, variance] = moments_of(p, x, node.integers("axes", {0, 2, 3}));
    return {p.call<weft::DivisionKernel>(
        subtract(p, x, centre), add(p, activated(p, variance, Activation::SQRT), number_like(p, x, 1e-9)), out)};
}

template <class Kernel>
Values softmax(Program& p, Node& node) {
    const Value x = node.input(0);
    if (node.opset >= 13) {
        return {p.call<Kernel>(x, out, 1.0F, x.weft_axis(node.integer("axis", -1)))};
    }
    // It then joined the axes from that one on.
    Dims sizes(x.shape.begin(), x.shape.begin() + x.axis(node.integer("axis", 1)));
    sizes.push_back(product_of(std::span(x.shape).subspan(sizes.size())));
    return {p.reshaped(p.call<Kernel>(p.reshaped(x, sizes), out), x.shape)};
}

} // namespace

Operators normalization_operators() {
    return {
        {"BatchNormalization", batch_normalization}, {"InstanceNormalization", instance_normalization},
        {"LayerNormalization", layer_normalization}, {"LogSoftmax", softmax<weft::LogSoftmaxKernel>},
        {"LRN", local_response_normalization},       {"MeanVarianceNormalization", mean_variance_normalization},
        {"Softmax", softmax<weft::SoftmaxKernel>},
    };
}

} // namespace runner
