#include "signature.hpp"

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

Signatures unary_in(const std::vector<DataType>& types) {
    Signatures signatures;
    for (const DataType type : types) {
        signatures.emplace_back(type, type);
    }
    return signatures;
}

Signatures binary_in(const std::vector<DataType>& types) {
    Signatures signatures;
    for (const DataType type : types) {
        signatures.emplace_back(type, type, type);
    }
    return signatures;
}

} // namespace test
