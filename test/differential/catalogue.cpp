#include "catalogue.hpp"

namespace differential {
namespace {

std::string types_of(const std::vector<Operand>& operands) {
    std::string list;
    for (const Operand& operand : operands) {
        list += list.empty() ? "" : ",";
        list += short_name(operand.type);
    }
    return list;
}

std::string signature(const std::vector<Operand>& inputs, const std::vector<Operand>& outputs) {
    for (const Operand& input : inputs) {
        if (input.type != outputs.at(0).type) {
            return types_of(inputs) + ">" + types_of(outputs);
        }
    }
    return types_of(outputs);
}

} // namespace

Catalogue::Catalogue() {
    add_arithmetic(*this);
    add_multiplications(*this);
    add_comparisons(*this);
    add_unary(*this);
    add_activations(*this);
    add_conversions(*this);
    add_image_operations(*this);
    add_generators(*this);
    add_movement(*this);
    add_joining(*this);
    add_slicing(*this);
    add_padding(*this);
    add_blocks(*this);
    add_channels(*this);
    add_colour(*this);
    add_filters(*this);
    add_resizing(*this);
    add_reductions(*this);
    add_warps(*this);
    add_products(*this);
    add_convolution_layers(*this);
    add_pooling(*this);
    add_normalizations(*this);
    add_detection(*this);
    add_signals(*this);
    add_features(*this);
}

Case& Catalogue::add(const std::string& title, const Configure& configure, const std::vector<Operand>& inputs,
                     const std::vector<Operand>& outputs) {
    Case& added = cases_.emplace_back();
    added.name = title + " " + signature(inputs, outputs);
    added.configure = configure;
    added.inputs = inputs;
    added.outputs = outputs;
    return added;
}

Case& Catalogue::add_modelled(const std::string& title, const Configure& configure, const std::vector<Operand>& inputs,
                              const std::vector<Operand>& outputs) {
    Case& added = add(title, configure, inputs, outputs);
    added.name += " " + shape_text(inputs.at(0).shape.value_or(added.shape));
    return added.modelled();
}

Case& Catalogue::add_broadcast(const Case& original, std::size_t input, std::size_t axis) {
    Case& added = cases_.emplace_back(original);
    added.name += std::string(", ") + "ab"[input] + " broadcast along " + "xyz"[axis];
    added.inputs.at(input).broadcast_axis = axis;
    return added.modelled(false);
}

void Catalogue::add_outer_broadcasts(const Case& original) {
    add_broadcast(original, 0, 1);
    add_broadcast(original, 1, 2);
}

Case& Catalogue::add_broadcasts(const Case& original) {
    add_outer_broadcasts(original);
    add_broadcast(original, 0, 0);
    return add_broadcast(original, 1, 0);
}

} // namespace differential
