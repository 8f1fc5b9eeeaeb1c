#include "subject.hpp"

#include "allocations.hpp"

#include <sstream>

namespace test {

using namespace weft;

TensorInfo Operand::info(const TensorShape& shape) const {
    if (!exists()) {
        return {};
    }
    return {shape, channels, type, is_data_type_quantized(type) ? QuantizationInfo(scale, offset) : QuantizationInfo()};
}

Operand complex_of(DataType type) {
    Operand operand(type);
    operand.channels = 2;
    return operand;
}

std::string Signature::type_names() const {
    std::string names = to_string(a.type);
    if (b.exists()) {
        names.append(",").append(to_string(b.type));
    }
    return names.append(" -> ").append(to_string(output.type));
}

std::string Signature::description() const {
    std::ostringstream text;
    text << type_names();
    for (const Operand& operand : {a, b, output}) {
        if (is_data_type_quantized(operand.type)) {
            text << " (scale " << operand.scale << ", offset " << operand.offset << ")";
        } else if (operand.exists() && a.channels > 1) {
            text << " (channels " << operand.channels << ")";
        }
    }
    return text.str();
}

Signatures unary_in(std::initializer_list<DataType> types) {
    Signatures signatures;
    for (const DataType type : types) {
        signatures.emplace_back(type, type);
    }
    return signatures;
}

Signatures binary_in(std::initializer_list<DataType> types) {
    Signatures signatures;
    for (const DataType type : types) {
        signatures.emplace_back(type, type, type);
    }
    return signatures;
}

std::string Subject::name() const { return create()->name(); }

ITensorInfo* Subject::info_of(const ITensor* tensor) { return tensor == nullptr ? nullptr : tensor->info(); }

void Subject::run(const Tensors& tensors, Form form, const Window* part) const {
    const std::unique_ptr<ICPPKernel> kernel = create();
    configure(*kernel, tensors, form);
    ITensorPack pack;
    pack.add_tensor(ACL_SRC_0, tensors.a);
    pack.add_tensor(ACL_SRC_1, tensors.b);
    pack.add_tensor(ACL_DST, tensors.output);
    const Window& window = part == nullptr ? kernel->window() : *part;
    const std::size_t allocations =
        allocations_in([&] { form == Form::tensors ? kernel->run(window, {}) : kernel->run_op(pack, window, {}); });
    REQUIRE(allocations == 0);
}

} // namespace test
