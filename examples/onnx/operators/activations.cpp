#include "operators.hpp"

namespace runner {
namespace {

using enum weft::ActivationLayerInfo::ActivationFunction;
using Info = weft::ActivationLayerInfo;
using Describe = Info (*)(Node& node);

template <Activation Function>
Info plain(Node& /*node*/) {
    return Function;
}

const std::map<std::string, Describe>& plain_activations() {
    static const std::map<std::string, Describe> all{
        {"Elu", [](Node& node) { return Info(ELU, node.real("alpha", 1)); }},
        {"Gelu",
         [](Node& node) { return node.choice<Info>("approximate", "none", {{"none", GELU}, {"tanh", GELU_TANH}}); }},
        {"HardSigmoid",
         [](Node& node) { return Info(HARD_SIGMOID, node.real("alpha", 0.2F), node.real("beta", 0.5F)); }},
        {"HardSwish", plain<HARD_SWISH>},
        {"LeakyRelu", [](Node& node) { return Info(LEAKY_RELU, node.real("alpha", 0.01F)); }},
        {"Relu", plain<RELU>},
        {"Sigmoid", plain<LOGISTIC>},
        {"Softplus", plain<SOFT_RELU>},
        {"Sqrt", plain<SQRT>},
        {"Tanh", [](Node& /*node*/) { return Info(TANH, 1, 1); }},
    };
    return all;
}

Value scaled(Program& p, const Value& value, float factor) { return multiply(p, value, number_like(p, value, factor)); }

Values celu(Program& p, Node& node) {
    const float alpha = node.real("alpha", 1);
    return {scaled(p, activated(p, scaled(p, node.input(0), 1 / alpha), {ELU, 1}), alpha)};
}

Values selu(Program& p, Node& node) {
    return {scaled(p, activated(p, node.input(0), {ELU, node.real("alpha", 1.67326319F)}),
                   node.real("gamma", 1.05070102F))};
}

Values softsign(Program& p, Node& node) {
    const Value x = node.input(0);
    return {p.call<weft::DivisionKernel>(x, add(p, activated(p, x, ABS), number_like(p, x, 1)), out)};
}

Values thresholded_relu(Program& p, Node& node) {
    const Value x = node.input(0);
    const Value is_above = p.call<weft::ComparisonKernel>(x, number_like(p, x, node.real("alpha", 1)), out,
                                                          weft::ComparisonOperation::Greater);
    return {p.call<weft::SelectKernel>(is_above, x, number_like(p, x, 0).expanded(x.shape), out)};
}

} // namespace

Value activated(Program& p, const Value& value, const Info& activation) {
    return p.call<weft::ActivationKernel>(value, out, activation);
}

std::optional<Info> activation_of(Node& node) {
    const auto is_fixed = [](const std::optional<Value>& bound) { return bound && bound->is_constant; };
    if (node.type() == "Clip" && !node.optional(0) &&
        (node.opset < 11 || (is_fixed(node.optional(1)) && is_fixed(node.optional(2))))) {
        const float most = std::numeric_limits<float>::max();
        const Info clamp(LU_BOUNDED_RELU, node.real("max", most, 2), node.real("min", -most, 1));
        return clamp.b() <= clamp.a() && std::isfinite(clamp.a()) && std::isfinite(clamp.b()) ? std::optional(clamp)
                                                                                              : std::nullopt;
    }
    const auto found = plain_activations().find(node.type());
    return found == plain_activations().end() ? std::nullopt : std::optional(found->second(node));
}

Operators activation_operators() {
    Operators all{{"Celu", celu}, {"Selu", selu}, {"Softsign", softsign}, {"ThresholdedRelu", thresholded_relu}};
    for (const auto& entry : plain_activations()) {
        all[entry.first] = [describe = entry.second](Program& p, Node& node) -> Values {
            return {activated(p, node.input(0), describe(node))};
        };
    }
    return all;
}

} // namespace runner
