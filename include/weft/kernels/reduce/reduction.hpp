#pragma once

#include <weft/core/image_options.hpp>
#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// Reduces an axis to 1, or without `keep_dims` removes it. A negative one counts from the rank. But for the ARG forms,
/// it also takes several at once. The output keeps type and quantisation, except that the ARG forms give S32 or U32,
/// and sums and products of plain integers give S32; sums also S64, if the output has that type.
/// - Floats. MIN and MAX let NaN win, and the ARG forms give its index. Two-channel F32 takes SUM.
/// - Integers of 8 to 32 bits. Sums and products are exact, then saturated; a mean is exact, toward zero.
/// - QASYMM8 and QASYMM8_SIGNED, apart from SUM_SQUARE: the nearest code to the result for the real values.
struct ReductionKernel
    : detail::AlsoTaking<
          ReductionKernel,
          detail::KernelTaking<ReductionKernel, detail::Input, detail::Output, Index, ReductionOperation, bool>,
          detail::Input, detail::Output, Coordinates, ReductionOperation, bool> {
    static constexpr const char* kernel_name = "ReductionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Index axis,
                                    ReductionOperation operation, bool keep_dims = true);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Coordinates& axes,
                                    ReductionOperation operation, bool keep_dims = true);
};

/// The ARG forms, removing the axis. A negative one counts from the rank.
struct ArgMinMaxKernel : detail::KernelTaking<ArgMinMaxKernel, detail::Input, int, detail::Output, ReductionOperation> {
    static constexpr const char* kernel_name = "ArgMinMaxKernel";
    static detail::Prepared prepare(const ITensorInfo* input, int axis, const ITensorInfo* output,
                                    ReductionOperation operation);
};

/// MEAN_SUM over several axes at once, with one division. Negative ones count from the rank.
struct ReduceMeanKernel : detail::KernelTaking<ReduceMeanKernel, detail::Input, Coordinates, bool, detail::Output> {
    static constexpr const char* kernel_name = "ReduceMeanKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const Coordinates& axes, bool keep_dims,
                                    const ITensorInfo* output);
};

} // namespace weft
