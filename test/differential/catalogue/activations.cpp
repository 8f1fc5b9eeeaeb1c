// NEActivationLayer.

#include "../catalogue.hpp"

namespace differential {
namespace {

using Activation = ActivationLayerInfo::ActivationFunction;

Configure activate(Activation function, float a = 0, float b = 0) {
    return unary<NEActivationLayer>(ActivationLayerInfo(function, a, b));
}

void add_float_activations(Catalogue& all) {
    const auto add = [&](const std::string& title, const Configure& function, const Operand& input = f32) -> Case& {
        return all.add("activation " + title, function, {input}, {f32});
    };
    add("identity", activate(Activation::IDENTITY)).modelled();
    const Configure linear = activate(Activation::LINEAR, 1.7F, -0.3F);
    add("linear", linear).modelled().within("Fused products", {1e-6, 0, 3.0 / 79});
    add("linear with no tail", linear).shaped(no_tail);
    add("relu", activate(Activation::RELU)).modelled();
    add("bounded relu", activate(Activation::BOUNDED_RELU, 6)).modelled();
    add("lu bounded relu", activate(Activation::LU_BOUNDED_RELU, 2.5F, -1.25F)).modelled();
    add("leaky relu", activate(Activation::LEAKY_RELU, 0.1F)).modelled();
    add("abs", activate(Activation::ABS)).modelled();
    add("square", activate(Activation::SQUARE)).modelled();
    add("hard swish", activate(Activation::HARD_SWISH)).modelled();
    add("sqrt", activate(Activation::SQRT), f32.between(0.001, 100)).modelled().within("Approximations", {0, 3e-7});
    add("soft relu", activate(Activation::SOFT_RELU)).modelled().approximated(6e-6, 0);
    add("elu", activate(Activation::ELU, 0.7F)).modelled().approximated(1e-7, 0);
    add("logistic", activate(Activation::LOGISTIC)).modelled().approximated(0, 2e-7);
    add("tanh", activate(Activation::TANH, 1.5F, 0.7F)).modelled().approximated(3e-7, 0);
    add("tanh with default factors", activate(Activation::TANH), f32.between(0.001, 8));

    add("relu of NaN", activate(Activation::RELU), f32.repeating({not_a_number}))
        .differs("NaN in max, min and ReLU", {not_a_number});
    add("soft relu of 100", activate(Activation::SOFT_RELU), f32.repeating({100}))
        .differs("Soft ReLU of large values", {100});

    all.add("activation relu", activate(Activation::RELU), {f32}, {inferred});
    const Configure in_place = [](const Tensors& t) {
        return configured<NEActivationLayer>(t[0], nullptr, ActivationLayerInfo(Activation::LEAKY_RELU, 0.1F));
    };
    all.add("activation leaky relu in place", in_place, {}, {f32});
}

void add_8_bit_activations(Catalogue& all, const Operand& type, int middle) {
    const bool model = type.type == DataType::QASYMM8;
    const Operand other = rescaled(type, 0.6719F, -9);
    for (const auto& [title, relu] :
         {std::pair("activation relu", activate(Activation::RELU)),
          {"activation bounded relu", activate(Activation::BOUNDED_RELU, 3)},
          {"activation lu bounded relu", activate(Activation::LU_BOUNDED_RELU, 2.5F, -1.25F)}}) {
        all.add(title, relu, {type}, {type}).modelled(model);
        all.add(title + std::string(" rescaled"), relu, {type}, {other})
            .modelled(model)
            .within("Truncated quantised results", one_code(1));
        all.add(title + std::string(" with whole results"), relu, {type.quantized({0.25F, middle + 5})},
                {type.quantized({0.125F, middle - 9})});
    }
    all.add("activation relu of 1.75", activate(Activation::RELU), {with_scale(type, 0.25F).repeating({7})},
            {with_scale(type, 1)})
        .differs("Truncated quantised results", {2});
    all.add("activation hard swish", activate(Activation::HARD_SWISH), {type}, {other}).modelled(model);
    all.add("activation logistic", activate(Activation::LOGISTIC), {type}, {type.quantized({1.F / 256, middle - 128})})
        .modelled();
    all.add("activation tanh", activate(Activation::TANH, 1, 1), {type}, {type.quantized({1.F / 128, middle})})
        .modelled(model);
}

} // namespace

void add_activations(Catalogue& all) {
    add_float_activations(all);
    add_8_bit_activations(all, qa8, 128);
    add_8_bit_activations(all, qa8s, 0);
    const Operand fraction = with_scale(qs16, 1.F / 32768);
    all.add("activation logistic", activate(Activation::LOGISTIC), {qs16}, {fraction}).modelled().near_ties();
    all.add("activation tanh", activate(Activation::TANH, 1, 1), {qs16}, {fraction}).modelled().near_ties();
}

} // namespace differential
