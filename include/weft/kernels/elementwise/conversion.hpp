#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// From any integer or float, 64-bit ones included, to the one that the output already has. Quantised types count as
/// plain integers. Integers that do not fit follow the policy. Floats go to integers by `rounding`, always saturating,
/// and NaN gives 0. A float result is rounded once, to nearest.
struct CastKernel : detail::KernelTaking<CastKernel, detail::Input, detail::Output, ConvertPolicy, RoundingPolicy> {
    static constexpr const char* kernel_name = "CastKernel";
    static detail::MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                                     RoundingPolicy rounding = RoundingPolicy::TO_ZERO);
};

/// CastKernel with a shift of 0 to 7 between integers: left after widening, right before narrowing. It shifts
/// U8 to U16, 8 bits to S16 or S32 and back, U16 to U8 or U32, and S16 to S32.
struct DepthConvertKernel
    : detail::KernelTaking<DepthConvertKernel, detail::Input, detail::Output, ConvertPolicy, std::uint32_t> {
    static constexpr const char* kernel_name = "DepthConvertKernel";
    static detail::MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                                     std::uint32_t shift = 0);
};

/// clamp(round(x / scale) + offset), from floats, QASYMM8 or QASYMM8_SIGNED to the QASYMM8, QASYMM8_SIGNED or QASYMM16
/// and the quantisation that the output already has. NaN gives the offset. ONNX rounds TO_NEAREST_EVEN.
///
/// With an AxisQuantization, which is copied, it goes from floats to the codes of any type of 8 or 16 bits.
struct QuantizationKernel
    : detail::AlsoTaking<QuantizationKernel,
                         detail::KernelTaking<QuantizationKernel, detail::Input, detail::Output, RoundingPolicy>,
                         detail::Input, detail::Output, AxisQuantization, RoundingPolicy> {
    static constexpr const char* kernel_name = "QuantizationKernel";
    static detail::MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output,
                                     RoundingPolicy rounding = RoundingPolicy::TO_NEAREST_UP);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const AxisQuantization& along,
                                    RoundingPolicy rounding = RoundingPolicy::TO_NEAREST_UP);
};

/// (q - offset) * scale, from QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL, QASYMM16 or QSYMM16 to floats, by
/// default F32. Scales for each channel go along axis 2 (NCHW) or 0 (NHWC).
///
/// With an AxisQuantization, which is copied, it takes the codes of any type of 8 or 16 bits, or S32.
struct DequantizationKernel
    : detail::AlsoTaking<DequantizationKernel,
                         detail::KernelTaking<DequantizationKernel, detail::Input, detail::Output>, detail::Input,
                         detail::Output, AxisQuantization> {
    static constexpr const char* kernel_name = "DequantizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const AxisQuantization& along);
};

/// Between QASYMM8 and QASYMM8_SIGNED: codes move by 128, and so does the offset that an empty output gets.
struct SignednessKernel : detail::KernelTaking<SignednessKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "SignednessKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
