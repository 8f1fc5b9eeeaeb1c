#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// To the type that the output already has. Quantised types count as plain integers. Integers narrow by the policy;
/// floats go to integers by `rounding`, always saturating, and NaN gives 0.
///
/// From           | To
/// -------------- | --
/// U8, QASYMM8    | U16, S16, S32, F16, F32
/// QASYMM8_SIGNED | S16, S32, F16, F32
/// U16            | U8, U32
/// S16            | U8, QASYMM8_SIGNED, S32
/// S32, F16, F32  | U8, QASYMM8, QASYMM8_SIGNED and each other
/// F32, BFLOAT16  | each other
struct CastKernel : detail::KernelTaking<CastKernel, detail::Input, detail::Output, ConvertPolicy, RoundingPolicy> {
    static constexpr const char* kernel_name = "CastKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                                    RoundingPolicy rounding = RoundingPolicy::TO_ZERO);
};

/// CastKernel with a shift of 0 to 7 between integers: left after widening, right before narrowing.
struct DepthConvertKernel
    : detail::KernelTaking<DepthConvertKernel, detail::Input, detail::Output, ConvertPolicy, std::uint32_t> {
    static constexpr const char* kernel_name = "DepthConvertKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, ConvertPolicy policy,
                                    std::uint32_t shift = 0);
};

/// clamp(round(x / scale) + offset), from F16, F32, QASYMM8 or QASYMM8_SIGNED to the QASYMM8, QASYMM8_SIGNED or
/// QASYMM16 and the quantisation that the output already has. NaN gives the offset. ONNX rounds TO_NEAREST_EVEN.
struct QuantizationKernel : detail::KernelTaking<QuantizationKernel, detail::Input, detail::Output, RoundingPolicy> {
    static constexpr const char* kernel_name = "QuantizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    RoundingPolicy rounding = RoundingPolicy::TO_NEAREST_UP);
};

/// (q - offset) * scale, from QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM8_PER_CHANNEL or QSYMM16 to F32 or F16. Scales for
/// each channel go along axis 2 (NCHW) or 0 (NHWC).
struct DequantizationKernel : detail::KernelTaking<DequantizationKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "DequantizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

/// Between QASYMM8 and QASYMM8_SIGNED: codes move by 128, and so does the offset that an empty output gets.
struct SignednessKernel : detail::KernelTaking<SignednessKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "SignednessKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
