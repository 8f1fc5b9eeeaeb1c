#include "operators.hpp"

namespace runner {
namespace {

using enum DataType;
using weft::ComparisonOperation;
using weft::ConvertPolicy;

/// Small integers wrap, as in NumPy. A saturated S32 shows that 64 bits were needed.
ConvertPolicy policy_for(const Value& value) {
    return value.type == S32 ? ConvertPolicy::SATURATE : ConvertPolicy::WRAP;
}

template <class Kernel>
Value of_one(Program& p, const Value& a) {
    return p.call<Kernel>(a, out);
}

template <class Kernel>
Value of_two(Program& p, const Value& a, const Value& b) {
    return p.call<Kernel>(a, b, out);
}

template <class Kernel>
Operator unary() {
    return [](Program& p, Node& node) -> Values { return {of_one<Kernel>(p, node.input(0))}; };
}

using Join = Value (*)(Program&, const Value&, const Value&);

Operator binary(Join join) {
    return in_32_bits([join](Program& p, Node& node) -> Values { return {join(p, node.input(0), node.input(1))}; });
}

/// Joins all the inputs, from the left.
Operator joining(Join join) {
    return in_32_bits([join](Program& p, Node& node) -> Values {
        const Values inputs = node.all_inputs();
        Value result = inputs[0];
        for (const Value& next : std::span(inputs).subspan(1)) {
            result = join(p, result, next);
        }
        return {result};
    });
}

/// weft's quotients of integers round down, and ONNX's toward 0.
Value divide(Program& p, const Value& a, const Value& b) {
    Value floor = of_two<weft::DivisionKernel>(p, a, b);
    if (a.type != S8 && a.type != S16 && a.type != S32) {
        return floor;
    }
    const Value product =
        p.call<weft::MultiplicationKernel>(floor, b, out, 1.0F, ConvertPolicy::WRAP, weft::RoundingPolicy::TO_ZERO);
    const Value has_rest = p.call<weft::ComparisonKernel>(product, a, out, ComparisonOperation::NotEqual);
    const Value is_negative =
        p.call<weft::ComparisonKernel>(floor, number_like(p, a, 0), out, ComparisonOperation::Less);
    return add(p, floor, p.cast(of_two<weft::LogicalAndKernel>(p, has_rest, is_negative), a.type));
}

Value power(Program& p, const Value& base, const Value& exponent) {
    if (base.is_float()) {
        return of_two<weft::PowerKernel>(p, base, p.cast(exponent, base.type));
    }
    if (const double times = exponent.count() == 1 ? p.read<double>(exponent)[0] : -1;
        times >= 0 && times <= 32 && times == std::floor(times)) {
        Value result = number_like(p, base, 1).expanded(base.shape).expanded(exponent.shape);
        for (int k = 0; k < static_cast<int>(times); ++k) {
            result = multiply(p, result, base);
        }
        return result;
    }
    // The factor lifts a whole result that came out a little low, before it is truncated.
    const Value reals = multiply(p, power(p, p.cast(base, F32), exponent), Value::scalar(1 + 0x1p-18F));
    if (std::ranges::any_of(p.read<float>(reals), [](float number) { return std::abs(number) > 0x1p16F; })) {
        fail("a power of integers above 2^16 is not supported, but with one whole exponent");
    }
    return p.cast(reals, base.type);
}

template <ComparisonOperation Operation>
Value compare(Program& p, const Value& a, const Value& b) {
    const auto number = [](const Value& value) { return value.type == boolean ? value.as(U8) : value; };
    const Value mask = p.call<weft::ComparisonKernel>(number(a), number(b), out, Operation);
    return of_two<weft::BitwiseAndKernel>(p, mask, Value::scalar<std::uint8_t>(1)).as(boolean);
}

template <class Kernel>
Value logical(Program& p, const Value& a, const Value& b) {
    return of_two<Kernel>(p, a.as(U8), b.as(U8)).as(boolean);
}

/// The bytes of each element from `offset` on.
Value part_of_each(Value value, DataType type, Index offset) {
    value.type = type;
    value.first = {value.first, value.first.get() + (value.count() == 0 ? 0 : offset)};
    return value;
}

Value converted(Program& p, Node& node, const Value& value, DataType type) {
    // It is only for floats of 8 bits.
    node.ignore({"saturate"});
    if (value.type == F32 && type == BFLOAT16 && node.opset < 19) {
        // ONNX's tests of these opsets cut the low bits off, and those of later ones round.
        return part_of_each(value, type, 2);
    }
    return type == boolean ? is_not_zero(p, value) : p.cast(value, type, ConvertPolicy::WRAP);
}

Values clip(Program& p, Node& node) {
    Value value = node.input(0);
    for (const auto& [name, k, bound] :
         {std::tuple("min", 1, &of_two<weft::MaximumKernel>), std::tuple("max", 2, &of_two<weft::MinimumKernel>)}) {
        if (const std::optional<Value> given =
                node.attribute(name) == nullptr ? node.optional(k) : number_like(p, value, node.real(name, 0))) {
            value = bound(p, value, *given);
        }
    }
    return {value};
}

Values prelu(Program& p, Node& node) {
    const Value x = node.input(0);
    // Slopes were once for the channels.
    Dims sizes = node.input(1).shape;
    sizes.resize(node.opset < 7 && sizes.size() == 1 && x.rank() > 2 ? x.shape.size() - 1 : sizes.size(), 1);
    return {of_two<weft::PReluKernel>(p, x, p.reshaped(node.input(1), sizes))};
}

Values where(Program& p, Node& node) {
    const Value condition = node.input(0).expanded(node.input(1).shape).expanded(node.input(2).shape);
    return {p.call<weft::SelectKernel>(condition.as(U8), node.input(1).expanded(condition.shape),
                                       node.input(2).expanded(condition.shape), out)};
}

Values range(Program& p, Node& node) {
    const auto number = [&](Index k) { return p.read<double>(node.input(k)).at(0); };
    const double count = std::max(std::ceil((number(1) - number(0)) / number(2)), 0.0);
    if (std::isnan(count) || count > 0x1p24) {
        fail("the range has ", count, " elements; wanted at most 2^24");
    }
    const Value steps = p.call<weft::RangeKernel>(Out{S32}, 0.0F, static_cast<float>(count + 1))
                            .sliced(0, 0, static_cast<Index>(count));
    return {add(p, multiply(p, p.cast(steps, node.input(0).type), node.input(2)), node.input(0))};
}

void check_fits_32_bits(Program& p, const Value& value) {
    if (std::ranges::any_of(p.read<Index>(value),
                            [](Index number) { return number <= INT32_MIN || number >= INT32_MAX; })) {
        fail("arithmetic on integers that need 64 bits is not supported");
    }
}

} // namespace

Value add(Program& p, const Value& a, const Value& b) { return p.call<weft::AdditionKernel>(a, b, out, policy_for(a)); }

Value subtract(Program& p, const Value& a, const Value& b) {
    return p.call<weft::SubtractionKernel>(a, b, out, policy_for(a));
}

Value multiply(Program& p, const Value& a, const Value& b) {
    return p.call<weft::MultiplicationKernel>(a, b, out, 1.0F, policy_for(a), weft::RoundingPolicy::TO_ZERO);
}

Value is_not_zero(Program& p, const Value& value) {
    if (value.type == F64) {
        // A cast would take the smallest to 0. The high half has a sign and zeros as a float has them.
        return logical<weft::LogicalOrKernel>(p, is_not_zero(p, part_of_each(value, S32, 0)),
                                              is_not_zero(p, part_of_each(value, F32, 4)));
    }
    return compare<ComparisonOperation::NotEqual>(p, p.cast(value, F32), Value::scalar(0.0F));
}

Value number_like(Program& p, const Value& value, double number) { return p.cast(Value::scalar(number), value.type); }

Operator in_32_bits(const Operator& inner) {
    return [inner](Program& p, Node& node) {
        if (node.input(0).type != S64) {
            return inner(p, node);
        }
        for (std::optional<Value>& input : node.inputs) {
            if (input && input->type == S64) {
                check_fits_32_bits(p, *input);
                input = p.cast(*input, S32);
            }
        }
        Values results = inner(p, node);
        if (results[0].type == S32) {
            check_fits_32_bits(p, results[0]);
            results[0] = p.cast(results[0], S64);
        }
        return results;
    };
}

Operators arithmetic_operators() {
    using namespace weft;
    using enum ComparisonOperation;
    return {
        {"Abs", in_32_bits(unary<AbsoluteValueKernel>())},
        {"Add", binary(add)},
        {"And", binary(logical<LogicalAndKernel>)},
        {"Cast",
         [](Program& p, Node& node) -> Values {
             return {converted(p, node, node.input(0), type_of(node.integer("to", 0)))};
         }},
        {"CastLike",
         [](Program& p, Node& node) -> Values { return {converted(p, node, node.input(0), node.input(1).type)}; }},
        {"Ceil", unary<CeilKernel>()},
        {"Clip", in_32_bits(clip)},
        {"Cos", unary<CosKernel>()},
        {"Div", binary(divide)},
        {"Equal", binary(compare<Equal>)},
        {"Erf", unary<ErfKernel>()},
        {"Exp", unary<ExpKernel>()},
        {"Floor", unary<FloorKernel>()},
        {"Greater", binary(compare<Greater>)},
        {"GreaterOrEqual", binary(compare<GreaterEqual>)},
        {"IsNaN",
         [](Program& p, Node& node) -> Values { return {compare<NotEqual>(p, node.input(0), node.input(0))}; }},
        {"Less", binary(compare<Less>)},
        {"LessOrEqual", binary(compare<LessEqual>)},
        {"Log", unary<LogKernel>()},
        {"Max", joining(of_two<MaximumKernel>)},
        {"Mean",
         [](Program& p, Node& node) -> Values {
             const Value sum = joining(add)(p, node)[0];
             return {divide(p, sum, number_like(p, sum, static_cast<double>(node.inputs.size())))};
         }},
        {"Min", joining(of_two<MinimumKernel>)},
        {"Mul", binary(multiply)},
        {"Neg", in_32_bits(unary<NegationKernel>())},
        {"Not",
         [](Program& p, Node& node) -> Values {
             return {of_one<LogicalNotKernel>(p, node.input(0).as(U8)).as(boolean)};
         }},
        {"Or", binary(logical<LogicalOrKernel>)},
        {"Pow", binary(power)},
        {"PRelu", in_32_bits(prelu)},
        {"Range", in_32_bits(range)},
        {"Reciprocal", unary<ReciprocalKernel>()},
        {"Round", unary<RoundKernel>()},
        {"Sign", in_32_bits(unary<SignKernel>())},
        {"Sin", unary<SinKernel>()},
        {"Sub", binary(subtract)},
        {"Sum", joining(add)},
        {"Where", where},
        {"Xor", binary(logical<BitwiseXorKernel>)},
    };
}

} // namespace runner
