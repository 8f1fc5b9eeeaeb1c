#include "operand.hpp"

#include <numeric>
#include <stdexcept>

namespace differential {
namespace {

struct Spelling {
    const char* name;
    char struct_code;
};

Spelling spelling_of(DataType type) {
    switch (type) {
    case DataType::UNKNOWN: return {"inferred", 'B'};
    case DataType::U8: return {"u8", 'B'};
    case DataType::S8: return {"s8", 'b'};
    case DataType::QASYMM8: return {"qa8", 'B'};
    case DataType::QASYMM8_SIGNED: return {"qa8s", 'b'};
    case DataType::QSYMM8: return {"qs8", 'b'};
    case DataType::QSYMM8_PER_CHANNEL: return {"qs8c", 'b'};
    case DataType::U16: return {"u16", 'H'};
    case DataType::S16: return {"s16", 'h'};
    case DataType::QASYMM16: return {"qa16", 'H'};
    case DataType::QSYMM16: return {"qs16", 'h'};
    case DataType::U32: return {"u32", 'I'};
    case DataType::S32: return {"s32", 'i'};
    case DataType::U64: return {"u64", 'Q'};
    case DataType::S64: return {"s64", 'q'};
    // ACL only moves these two, so their bits are compared.
    case DataType::F16: return {"f16", 'H'};
    case DataType::BFLOAT16: return {"bf16", 'H'};
    case DataType::F32: return {"f32", 'f'};
    default: throw std::logic_error("spelling_of lacks a type that a case uses");
    }
}

} // namespace

std::string short_name(DataType type) { return spelling_of(type).name; }

std::string shape_text(const TensorShape& shape) {
    std::string text = "(";
    for (std::size_t axis = 0; axis < shape.num_dimensions(); ++axis) {
        text += axis == 0 ? "" : ",";
        text += std::to_string(shape[axis]);
    }
    return text + ")";
}

std::vector<double> counting(std::size_t count) {
    std::vector<double> values(count);
    std::iota(values.begin(), values.end(), 0);
    return values;
}

char struct_code(DataType type) { return spelling_of(type).struct_code; }

Operand rescaled(const Operand& operand, float factor, int offset_change) {
    if (operand.quantization.empty()) {
        return operand;
    }
    const UniformQuantizationInfo before = operand.quantization.uniform();
    const int offset = operand.type == DataType::QSYMM16 ? 0 : before.offset + offset_change;
    return operand.quantized({before.scale * factor, offset});
}

} // namespace differential
