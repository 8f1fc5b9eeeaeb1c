#include "node.hpp"

namespace runner {

std::optional<Value> Node::optional(Index k) {
    asked_inputs_.insert(k);
    return k >= 0 && k < std::ssize(inputs) ? at(inputs, k) : std::nullopt;
}

Value Node::input(Index k) {
    const std::optional<Value> value = optional(k);
    if (!value) {
        fail("input ", k, " is missing");
    }
    return *value;
}

Values Node::all_inputs() {
    Values values{input(0)};
    while (values.size() < inputs.size()) {
        values.push_back(input(std::ssize(values)));
    }
    return values;
}

const onnx::AttributeProto* Node::attribute(const std::string& name) {
    asked_.insert(name);
    const auto found = std::ranges::find_if(proto.attribute(), [&](const auto& one) { return one.name() == name; });
    return found == proto.attribute().end() ? nullptr : &*found;
}

const onnx::AttributeProto* Node::attribute(const std::string& name, onnx::AttributeProto::AttributeType kind) {
    const onnx::AttributeProto* const given = attribute(name);
    if (given != nullptr && given->has_type() && given->type() != kind) {
        fail("the attribute ", name, " is ", onnx::AttributeProto::AttributeType_Name(given->type()), "; wanted ",
             onnx::AttributeProto::AttributeType_Name(kind));
    }
    return given;
}

Index Node::integer(const std::string& name, Index otherwise) {
    const onnx::AttributeProto* const given = attribute(name, onnx::AttributeProto::INT);
    return given == nullptr ? otherwise : given->i();
}

float Node::real(const std::string& name, float otherwise) {
    const onnx::AttributeProto* const given = attribute(name, onnx::AttributeProto::FLOAT);
    return given == nullptr ? otherwise : given->f();
}

float Node::real(const std::string& name, float otherwise, Index k) {
    const std::optional<Value> value = optional(k);
    const std::vector<float> numbers = value ? program_.read<float>(*value) : std::vector{real(name, otherwise)};
    return at(numbers, 0);
}

std::string Node::text(const std::string& name, const std::string& otherwise) {
    const onnx::AttributeProto* const given = attribute(name, onnx::AttributeProto::STRING);
    return given == nullptr ? otherwise : given->s();
}

Dims Node::integers(const std::string& name, const Dims& otherwise, Index k) {
    if (const std::optional<Value> value = optional(k)) {
        return program_.read<Index>(*value);
    }
    const onnx::AttributeProto* const given = attribute(name, onnx::AttributeProto::INTS);
    return given == nullptr ? otherwise : Dims(given->ints().begin(), given->ints().end());
}

void Node::check_all_was_read() const {
    for (const onnx::AttributeProto& one : proto.attribute()) {
        if (!asked_.contains(one.name())) {
            fail("the attribute ", one.name(), " is not supported");
        }
    }
    for (Index k = 0; k < std::ssize(inputs); ++k) {
        if (at(inputs, k) && !asked_inputs_.contains(k)) {
            fail("input ", k, " is not supported");
        }
    }
}

} // namespace runner
