#include "map_job.hpp"

#include <weft/core/quantization.hpp>
#include <weft/kernels/elementwise/arithmetic.hpp>

#include <cmath>

namespace weft {

using namespace detail;

namespace {

bool is_one_255th(float scale) { return std::abs(scale - 1.0F / 255) < 1e-5F; }

/// The shift for an integer product's scale.
int check_integer_scale(float scale, RoundingPolicy rounding) {
    if (is_one_255th(scale)) {
        if (rounding == RoundingPolicy::TO_ZERO) {
            refuse("rounding is TO_ZERO; wanted TO_NEAREST_UP or TO_NEAREST_EVEN for a scale of 1/255");
        }
        return 0;
    }
    int exponent = 0;
    if (std::frexp(scale, &exponent) != 0.5F || exponent > 1 || exponent < -14) {
        refuse("scale is ", scale, "; wanted 1/255, or 1/2^n for n from 0 to 15, for integers");
    }
    if (rounding != RoundingPolicy::TO_ZERO) {
        refuse("rounding is TO_NEAREST_", rounding == RoundingPolicy::TO_NEAREST_UP ? "UP" : "EVEN",
               "; wanted TO_ZERO for a scale of 1/2^n");
    }
    return 1 - exponent;
}

} // namespace

MapChoice MultiplicationKernel::prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                        float scale, ConvertPolicy policy, RoundingPolicy rounding,
                                        const ActivationLayerInfo& activation) {
    check_no_activation(activation);
    check_rounding(rounding);
    const DataType type = check_input("input1", input1).data_type();
    if ((type == DataType::S32 || type == DataType::U32 || type == DataType::U16) && is_one_255th(scale)) {
        refuse("scale is 1/255; wanted 1/2^n for n from 0 to 15, for ", type);
    }
    const Variant variant(check_policy(policy), is_one_255th(scale));
    MapChoice map = choose_map(multiplication_table, variant, {{"input1", input1}, {"input2", input2}}, output);
    check_saturates_if_quantized(policy, type);
    if (is_floating(type)) {
        if (!std::isfinite(scale)) {
            refuse("scale is ", scale, "; wanted a finite number");
        }
        map.settings.a = scale;
    } else if (is_data_type_quantized(map.type)) {
        float& output_scale = map.settings.quantization[0].scale;
        if (!is_valid_scale(scale) || !is_valid_scale(output_scale / scale)) {
            refuse("scale is ", scale, "; wanted one that divides the output's scale into ", valid_scales);
        }
        output_scale /= scale;
    } else if (!is_data_type_quantized(type)) {
        map.settings.shift = check_integer_scale(scale, rounding);
    } else if (scale != 1) {
        refuse("scale is ", scale, "; wanted 1 for the product of QSYMM16 codes in S32");
    }
    return map;
}

} // namespace weft
