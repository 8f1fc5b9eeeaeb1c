#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// U8 255 where input1 compares so with input2, else 0. Both are one number type, QASYMM8 or QASYMM8_SIGNED.
/// Quantised inputs compare by their real values. With NaN only NotEqual holds.
struct ComparisonKernel
    : detail::KernelTaking<ComparisonKernel, detail::Input, detail::Input, detail::Output, ComparisonOperation> {
    static constexpr const char* kernel_name = "ComparisonKernel";
    static detail::MapChoice prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                     ComparisonOperation operation);
};

/// ComparisonKernel for one operation.
template <ComparisonOperation Operation>
struct FixedComparisonKernel
    : detail::KernelTaking<FixedComparisonKernel<Operation>, detail::Input, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = ComparisonKernel::kernel_name;
    static detail::MapChoice prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output) {
        return ComparisonKernel::prepare(input1, input2, output, Operation);
    }
};

/// Any number to one of two values of its type. An integer type must hold all four.
struct ThresholdKernel : detail::KernelTaking<ThresholdKernel, detail::Input, detail::Output, ThresholdKernelInfo> {
    static constexpr const char* kernel_name = "ThresholdKernel";
    static detail::MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output,
                                     const ThresholdKernelInfo& info);
};

} // namespace weft
