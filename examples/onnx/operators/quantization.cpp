#include "operators.hpp"

namespace runner {
namespace {

/// Calls body(the AxisQuantization of those tensors).
template <class Body>
Value along_axis(Program& p, const Value& x, Index axis, const Value& scale, const std::optional<Value>& zero,
                 const Body& body) {
    std::vector<float> scales = p.read<float>(scale);
    std::vector<std::int32_t> zeros = zero ? p.read<std::int32_t>(*zero) : std::vector<std::int32_t>(scales.size());
    const Value rows = x.rank() == 0 ? p.reshaped(x, {1}) : x;
    if (scales.size() == 1 && zeros.size() == 1) {
        axis = 0;
        scales.resize(static_cast<std::size_t>(rows.size(0)), scales[0]);
        zeros.resize(scales.size(), zeros[0]);
    }
    return p.reshaped(body(rows, weft::AxisQuantization{static_cast<int>(rows.weft_axis(axis)), scales, zeros}),
                      x.shape);
}

Value quantized(Program& p, const Value& x, Index axis, const Value& scale, const std::optional<Value>& zero) {
    const Out codes{.type = zero ? zero->type : DataType::U8, .follows_input = true};
    return along_axis(p, x, axis, scale, zero, [&](const Value& rows, const weft::AxisQuantization& along) {
        return p.call<weft::QuantizationKernel>(rows, codes, along, weft::RoundingPolicy::TO_NEAREST_EVEN);
    });
}

Value dequantized(Program& p, const Value& x, Index axis, const Value& scale, const std::optional<Value>& zero) {
    return along_axis(p, x, axis, scale, zero, [&](const Value& rows, const weft::AxisQuantization& along) {
        return p.call<weft::DequantizationKernel>(rows, Out{.type = scale.type, .follows_input = true}, along);
    });
}

/// Input k, with the zero point in another.
Value codes_of(Node& node, Index k, Index zero_point) {
    const Dims zeros = node.integers("zero_point", {0}, zero_point);
    if (std::ranges::count(zeros, at(zeros, 0)) != std::ssize(zeros)) {
        fail("zero points that differ from channel to channel are not supported");
    }
    return as_codes(node.input(k), zeros[0]);
}

/// ONNX rounds once, and a layer's own requantising twice.
Value requantized(Program& p, Node& node, const Value& sums, Index axis) {
    const Value reals = dequantized(p, sums, axis, multiply(p, node.input(1), node.input(4)), std::nullopt);
    return quantized(p, reals, axis, node.input(6), node.input(7));
}

Values dynamic_quantize(Program& p, Node& node) {
    using enum weft::ReductionOperation;
    const Value x = node.input(0);
    const auto extreme = [&](weft::ReductionOperation which) {
        return p.read<float>(reduced(p, x, counting(x.rank()), which)).at(0);
    };
    const float least = std::min(extreme(MIN), 0.0F);
    const float range = std::max(extreme(MAX), 0.0F) - least;
    const Value scale = Value::scalar(range == 0 ? 1 : range / 255);
    const Value zero = quantized(p, Value::scalar(-least), 0, scale, std::nullopt);
    return {quantized(p, x, 0, scale, zero), scale, zero};
}

} // namespace

Operators quantization_operators() {
    return {
        {"ConvInteger",
         [](Program& p, Node& node) -> Values {
             return {convolved(p, node, codes_of(node, 0, 2), codes_of(node, 1, 3), std::nullopt)};
         }},
        {"DequantizeLinear",
         [](Program& p, Node& node) -> Values {
             return {dequantized(p, node.input(0), node.integer("axis", 1), node.input(1), node.optional(2))};
         }},
        {"DynamicQuantizeLinear", dynamic_quantize},
        {"MatMulInteger",
         [](Program& p, Node& node) -> Values { return {multiplied(p, codes_of(node, 0, 2), codes_of(node, 1, 3))}; }},
        {"QLinearConv",
         [](Program& p, Node& node) -> Values {
             return {requantized(p, node,
                                 convolved(p, node, codes_of(node, 0, 2), codes_of(node, 3, 5), node.optional(8)), 1)};
         }},
        {"QLinearMatMul",
         [](Program& p, Node& node) -> Values {
             return {requantized(p, node, multiplied(p, codes_of(node, 0, 2), codes_of(node, 3, 5)), -1)};
         }},
        {"QuantizeLinear",
         [](Program& p, Node& node) -> Values {
             node.ignore({"saturate"});
             return {quantized(p, node.input(0), node.integer("axis", 1), node.input(1), node.optional(2))};
         }},
    };
}

} // namespace runner
