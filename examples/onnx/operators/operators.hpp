#pragma once

#include "../node.hpp"

// What several files of operators share.
namespace runner {

using Activation = weft::ActivationLayerInfo::ActivationFunction;

/// For a size or a step that a model gives.
inline unsigned as_unsigned(Index number) {
    if (number < 0 || number > INT32_MAX) {
        fail("a size is ", number, "; wanted 0 to 2^31 - 1");
    }
    return static_cast<unsigned>(number);
}

Value add(Program& p, const Value& a, const Value& b);
Value subtract(Program& p, const Value& a, const Value& b);
Value multiply(Program& p, const Value& a, const Value& b);
Value is_not_zero(Program& p, const Value& value);
/// A scalar of the value's type.
Value number_like(Program& p, const Value& value, double number);
Value activated(Program& p, const Value& value, const weft::ActivationLayerInfo& activation);
/// That of a node which is one that a layer can apply.
std::optional<weft::ActivationLayerInfo> activation_of(Node& node);

/// weft has no arithmetic of 64 bits. This gives an operator the integers of a shape's arithmetic in 32, and refuses
/// those that do not fit.
Operator in_32_bits(const Operator& inner);

/// It keeps the axes, at a size of 1.
Value reduced(Program& p, const Value& value, const Dims& axes, weft::ReductionOperation operation);

/// With zeros, or that one element.
Value padded(Program& p, const Value& value, const Dims& before, const Dims& after,
             const std::optional<Value>& filler = std::nullopt, weft::PaddingMode mode = weft::PaddingMode::CONSTANT);

/// The same bytes as the quantised type of their sign, with a scale of 1.
inline Value as_codes(const Value& bytes, Index zero = 0) {
    const bool is_signed = bytes.type == DataType::S8;
    return bytes.as(is_signed ? DataType::QASYMM8_SIGNED : DataType::QASYMM8, {1, static_cast<std::int32_t>(zero)});
}

/// The sums of Conv or ConvTranspose, of floats or codes.
Value convolved(Program& p, Node& node, const Value& input, const Value& weights, std::optional<Value> bias);
/// NumPy's matmul.
Value multiplied(Program& p, const Value& a, const Value& b);

} // namespace runner
