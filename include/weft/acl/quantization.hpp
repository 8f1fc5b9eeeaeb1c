#pragma once

#include <weft/acl/types.hpp>
#include <weft/core/quantization.hpp>

// ACL's arithmetic of single codes.
namespace weft::detail::acl {

/// NaN gives 0, and what no int holds saturates.
inline int rounded(float value, RoundingPolicy policy) {
    const double real = std::isnan(value) ? 0.0 : std::clamp<double>(value, INT32_MIN, INT32_MAX);
    switch (policy) {
    case RoundingPolicy::TO_ZERO: return static_cast<int>(real);
    case RoundingPolicy::TO_NEAREST_UP: return static_cast<int>(std::round(real));
    case RoundingPolicy::TO_NEAREST_EVEN: return static_cast<int>(real - std::remainder(real, 1.0));
    }
    refuse("round: the policy is ", static_cast<int>(policy), "; wanted a RoundingPolicy");
}

template <class T>
constexpr T clamped_to(std::int64_t value) {
    return static_cast<T>(
        std::clamp<std::int64_t>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

/// Either kind of quantisation info.
struct Uniform : UniformQuantizationInfo {
    Uniform(const UniformQuantizationInfo& info) : UniformQuantizationInfo(info) {}
    Uniform(const QuantizationInfo& info) : UniformQuantizationInfo(info.uniform()) {}
};

template <class Code>
Code code_for(float value, float scale, std::int32_t offset, RoundingPolicy policy = RoundingPolicy::TO_NEAREST_UP) {
    if (!is_valid_scale(scale)) {
        refuse("quantize: the scale is ", scale, "; wanted ", valid_scales);
    }
    return clamped_to<Code>(std::int64_t{rounded(value / scale, policy)} + offset);
}

} // namespace weft::detail::acl

namespace arm_compute {

inline int round(float value, RoundingPolicy policy) { return weft::detail::acl::rounded(value, policy); }

inline float dequantize(std::int32_t code, float scale, std::int32_t offset = 0) {
    return static_cast<float>(std::int64_t{code} - offset) * scale;
}

/// Quantising saturates, takes NaN for 0, and throws Error for a scale that is not finite and above 0.
template <class Code = std::uint8_t>
struct Qasymm8QuantizationHelper {
    static Code quantize(float value, weft::detail::acl::Uniform info,
                         RoundingPolicy policy = RoundingPolicy::TO_NEAREST_UP) {
        return weft::detail::acl::code_for<Code>(value, info.scale, info.offset, policy);
    }
    static float dequantize(Code code, weft::detail::acl::Uniform info) {
        return arm_compute::dequantize(code, info.scale, info.offset);
    }
};

inline std::uint8_t quantize_qasymm8(float value, weft::detail::acl::Uniform info,
                                     RoundingPolicy policy = RoundingPolicy::TO_NEAREST_UP) {
    return weft::detail::acl::code_for<std::uint8_t>(value, info.scale, info.offset, policy);
}
inline std::int8_t quantize_qasymm8_signed(float value, weft::detail::acl::Uniform info,
                                           RoundingPolicy policy = RoundingPolicy::TO_NEAREST_UP) {
    return weft::detail::acl::code_for<std::int8_t>(value, info.scale, info.offset, policy);
}
inline std::uint16_t quantize_qasymm16(float value, weft::detail::acl::Uniform info,
                                       RoundingPolicy policy = RoundingPolicy::TO_NEAREST_UP) {
    return weft::detail::acl::code_for<std::uint16_t>(value, info.scale, info.offset, policy);
}
inline std::int16_t quantize_qsymm16(float value, weft::detail::acl::Uniform info,
                                     RoundingPolicy policy = RoundingPolicy::TO_NEAREST_UP) {
    return weft::detail::acl::code_for<std::int16_t>(value, info.scale, 0, policy);
}
inline std::int8_t quantize_qsymm8(float value, weft::detail::acl::Uniform info) {
    return weft::detail::acl::code_for<std::int8_t>(value, info.scale, 0);
}
inline std::int8_t quantize_qsymm8_per_channel(float value, const QuantizationInfo& info, std::size_t channel = 0) {
    if (channel >= info.scale().size()) {
        weft::detail::refuse("quantize: the channel is ", channel, "; wanted one of the ", info.scale().size(),
                             " that have a scale");
    }
    return weft::detail::acl::code_for<std::int8_t>(value, info.scale()[channel], 0);
}

inline float dequantize_qasymm8(std::uint8_t code, weft::detail::acl::Uniform info) {
    return dequantize(code, info.scale, info.offset);
}
inline float dequantize_qasymm8_signed(std::int8_t code, weft::detail::acl::Uniform info) {
    return dequantize(code, info.scale, info.offset);
}
inline float dequantize_qasymm16(std::uint16_t code, weft::detail::acl::Uniform info) {
    return dequantize(code, info.scale, info.offset);
}
inline float dequantize_qsymm8(std::int8_t code, weft::detail::acl::Uniform info) {
    return dequantize(code, info.scale);
}
inline float dequantize_qsymm16(std::int16_t code, weft::detail::acl::Uniform info) {
    return dequantize(code, info.scale);
}

/// What the softmax layers give an output that has none.
inline QuantizationInfo get_softmax_output_quantization_info(DataType type, bool is_log) {
    return weft::detail::softmax_quantization(type, is_log);
}

// A real multiplier is `fixed` / 2^31 / 2^shift. A refusal writes nothing.
namespace quantization {

/// One that would shift every bit out becomes 0.
inline Status calculate_quantized_multiplier(float multiplier, std::int32_t* fixed, std::int32_t* shift,
                                             bool /*ignore_epsilon*/ = false) {
    if (fixed == nullptr || shift == nullptr || (multiplier != 0 && !weft::detail::is_valid_scale(multiplier))) {
        return weft::detail::failure("calculate_quantized_multiplier: the multiplier is ", multiplier,
                                     "; wanted a finite one of 0 or more, and places for both results");
    }
    int exponent = 0;
    // A float's 24 bits fit, so nothing is rounded.
    const auto fraction = static_cast<std::int32_t>(std::ldexp(std::frexp(multiplier, &exponent), 31));
    const bool is_flushed = exponent < -31;
    *fixed = is_flushed ? 0 : fraction;
    *shift = is_flushed ? 0 : -exponent;
    return {};
}

inline Status calculate_quantized_multiplier_less_than_one(float multiplier, std::int32_t* fixed,
                                                           std::int32_t* right_shift, bool /*ignore_epsilon*/ = false) {
    return multiplier >= 1 ? weft::detail::failure("calculate_quantized_multiplier_less_than_one: the multiplier is ",
                                                   multiplier, "; wanted less than 1")
                           : calculate_quantized_multiplier(multiplier, fixed, right_shift);
}

inline Status calculate_quantized_multiplier_greater_than_one(float multiplier, std::int32_t* fixed,
                                                              std::int32_t* left_shift) {
    if (multiplier < 1) {
        return weft::detail::failure("calculate_quantized_multiplier_greater_than_one: the multiplier is ", multiplier,
                                     "; wanted 1 or more");
    }
    Status status = calculate_quantized_multiplier(multiplier, fixed, left_shift);
    if (status) {
        *left_shift = -*left_shift;
    }
    return status;
}

/// Gives the stage a multiplier and a shift for each scale of the weights.
inline Status calculate_quantized_multipliers(const QuantizationInfo& input, const QuantizationInfo& weights,
                                              const QuantizationInfo& output, GEMMLowpOutputStageInfo& stage) {
    if (input.empty() || weights.empty() || output.empty()) {
        return weft::detail::failure(
            "calculate_quantized_multipliers: a quantisation is empty; wanted three with scales");
    }
    std::vector<std::int32_t> fixed(weights.scale().size());
    std::vector<std::int32_t> shifts(fixed.size());
    for (std::size_t k = 0; k < fixed.size(); ++k) {
        const float multiplier = input.scale()[0] * weights.scale()[k] / output.scale()[0];
        if (Status status = calculate_quantized_multiplier(multiplier, &fixed[k], &shifts[k]); !status) {
            return status;
        }
    }
    stage.gemmlowp_multiplier = fixed[0];
    stage.gemmlowp_shift = shifts[0];
    stage.gemmlowp_multipliers = std::move(fixed);
    stage.gemmlowp_shifts = std::move(shifts);
    return {};
}

inline std::pair<int, int> get_min_max_values_from_quantized_data_type(DataType type) {
    if (!is_data_type_quantized(type)) {
        weft::detail::refuse("get_min_max_values_from_quantized_data_type: the type is ", type,
                             "; wanted a quantised one");
    }
    const int count = data_size_from_type(type) == 1 ? 256 : 65536;
    const int least = type == DataType::QASYMM8 || type == DataType::QASYMM16 ? 0 : -count / 2;
    return {least, least + count - 1};
}

/// Halves go away from zero. Throws Error unless the exponent is 0 to 62.
inline std::int32_t rounding_divide_by_pow2(std::int32_t value, int exponent) {
    if (exponent < 0 || exponent > 62) {
        weft::detail::refuse("rounding_divide_by_pow2: the exponent is ", exponent, "; wanted 0 to 62");
    }
    const std::int64_t size = (std::abs(std::int64_t{value}) + (std::int64_t{1} << exponent >> 1)) >> exponent;
    return static_cast<std::int32_t>(value < 0 ? -size : size);
}

/// a * b / 2^31. Halves go up.
inline std::int32_t saturating_rounding_doubling_highmul(std::int32_t a, std::int32_t b) {
    return weft::detail::acl::clamped_to<std::int32_t>((std::int64_t{a} * b + (1 << 30)) >> 31);
}

inline std::int32_t saturating_rounding_multiply_by_pow2(std::int32_t exponent, std::int32_t value) {
    return exponent < 0 ? rounding_divide_by_pow2(value, -std::max(exponent, -62))
                        : weft::detail::acl::clamped_to<std::int32_t>(std::int64_t{value} << std::min(exponent, 31));
}

/// Here a positive shift goes left.
inline std::int32_t multiply_by_quantized_multiplier(std::int32_t value, std::int32_t fixed, std::int32_t shift) {
    const std::int32_t raised = saturating_rounding_multiply_by_pow2(std::max(shift, 0), value);
    return saturating_rounding_multiply_by_pow2(std::min(shift, 0),
                                                saturating_rounding_doubling_highmul(raised, fixed));
}

} // namespace quantization
} // namespace arm_compute
