#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// U8 255 where input1 compares so with input2, else 0. Both are U8, QASYMM8, QASYMM8_SIGNED, S16, S32, F16 or F32.
/// Quantised inputs compare by their real values. With NaN only NotEqual holds.
struct ComparisonKernel
    : detail::KernelTaking<ComparisonKernel, detail::Input, detail::Input, detail::Output, ComparisonOperation> {
    static constexpr const char* kernel_name = "ComparisonKernel";
    static detail::Prepared prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                    ComparisonOperation operation);
};

/// ComparisonKernel for one operation.
template <ComparisonOperation Operation>
struct FixedComparisonKernel
    : detail::KernelTaking<FixedComparisonKernel<Operation>, detail::Input, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = ComparisonKernel::kernel_name;
    static detail::Prepared prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output) {
        return ComparisonKernel::prepare(input1, input2, output, Operation);
    }
};

/// U8 to one of two values.
struct ThresholdKernel : detail::KernelTaking<ThresholdKernel, detail::Input, detail::Output, ThresholdKernelInfo> {
    static constexpr const char* kernel_name = "ThresholdKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const ThresholdKernelInfo& info);
};

} // namespace weft
