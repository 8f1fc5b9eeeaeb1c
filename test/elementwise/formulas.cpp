#include "formulas.hpp"

#include "../support/reference.hpp"
#include "../support/values.hpp"

namespace test {

using namespace weft;
using enum DataType;

double saturate(DataType type, double value) { return std::clamp(value, lowest(type), highest(type)); }

double narrow(DataType type, reference::Exact value, ConvertPolicy policy) {
    return policy == ConvertPolicy::WRAP ? value_of(type, static_cast<Bits>(value))
                                         : saturate(type, static_cast<double>(value));
}

double round_by(RoundingPolicy rounding, double value) {
    switch (rounding) {
    case RoundingPolicy::TO_ZERO: return std::trunc(value);
    case RoundingPolicy::TO_NEAREST_UP: return std::round(value);
    default: return std::nearbyint(value);
    }
}

float maximum(float a, float b) {
    if (std::isnan(a) || std::isnan(b)) {
        return not_a_number;
    }
    return a > b || (a == b && std::signbit(b)) ? a : b;
}

float minimum(float a, float b) { return -maximum(-a, -b); }

float real_of(const Operand& operand, double value) {
    return is_data_type_quantized(operand.type)
               ? reference::product(static_cast<float>(value - operand.offset), operand.scale)
               : static_cast<float>(value);
}

double quantize(const Operand& operand, float real, RoundingPolicy rounding) {
    const float steps = real / operand.scale;
    return saturate(operand.type, (std::isnan(steps) ? 0 : round_by(rounding, steps)) + operand.offset);
}

Reference on_reals(const Signature& signature, std::function<float(float, float)> formula) {
    return [signature, formula = std::move(formula)](const Point& point) {
        const float real = formula(real_of(signature.a, point.a), real_of(signature.b, point.b));
        return is_data_type_quantized(signature.output.type) ? quantize(signature.output, real) : real;
    };
}

Signatures quantizations_of(const Signature& signature) {
    if (!is_data_type_quantized(signature.a.type) && !is_data_type_quantized(signature.output.type)) {
        return {signature};
    }
    // `shift` is from the middle of the codes.
    const auto with = [](const Operand& operand, float scale, std::int32_t shift) -> Operand {
        switch (operand.type) {
        case QASYMM8: return {operand.type, scale, std::min(128 + shift, 16384)};
        case QASYMM8_SIGNED: return {operand.type, scale, shift};
        case QASYMM16: return {operand.type, scale, std::min(32768 + 4 * shift, 65536)};
        case QSYMM8:
        case QSYMM16: return {operand.type, scale};
        default: return operand;
        }
    };
    const auto& [a, b, output] = signature;
    return {{with(a, 0.5F, 0), with(b, 0.25F, -3), with(output, 1, 5)},
            {with(a, 0.1F, -7), with(b, 0.1F, -7), with(output, 0.1F, -7)},
            {with(a, 0.0392F, -123), with(b, 0.0171F, 20), with(output, 0.0784F, -100)},
            {with(a, 0.003F, 16384), with(b, 0.0001F, -16384), with(output, 0.003F, 16300)},
            {with(a, 1e37F, 1), with(b, 3e37F, -2), with(output, 2e37F, 9)}};
}

bool is_within_ulps(const Signature& signature, const Point& point, double exact, double actual, double ulps) {
    const auto is_special = [](double value) { return value == 0 || !std::isfinite(value); };
    const bool from_special = is_special(point.a) || (signature.b.exists() && is_special(point.b));
    if (std::isnan(exact) || std::isnan(actual) || std::signbit(exact) != std::signbit(actual) ||
        (from_special && (is_special(exact) || std::fabs(exact) == 1))) {
        return false;
    }
    // An infinity counts as the value after the largest.
    const double limit = signature.output.type == F16 ? 0x1p16 : 0x1p128;
    const double error = std::min(std::fabs(exact), limit) - std::min(std::fabs(actual), limit);
    return std::fabs(error) <= ulps * spacing(signature.output.type, exact);
}

Tolerance transcendental_tolerance(const Signature& signature) {
    return [signature](const Point& point, double exact, double actual) {
        return is_within_ulps(signature, point, exact, actual, signature.output.type == F32 ? 4 : 1);
    };
}

bool is_near_tie(double value, double distance) { return std::fabs(value - std::floor(value) - 0.5) <= distance; }

} // namespace test
