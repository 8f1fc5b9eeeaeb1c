#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

// Each updates an accumulator of the input's shape, which is in ACL_DST.

/// Adds U8 to S16, saturating.
struct AccumulateKernel : detail::KernelTaking<AccumulateKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "AccumulateKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* accumulator);
};

/// Adds (input * input) >> shift, from U8 to S16, saturating. `shift` is 0 to 15.
struct AccumulateSquaredKernel
    : detail::KernelTaking<AccumulateSquaredKernel, detail::Input, std::uint32_t, detail::Output> {
    static constexpr const char* kernel_name = "AccumulateSquaredKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::uint32_t shift, const ITensorInfo* accumulator);
};

/// accumulator + alpha * (input - accumulator) in F32, for alpha from 0 to 1: U8 into U8, or U8, U16 or F32 into F32. A
/// U8 accumulator truncates, so it stalls where a step is under 1. `use_fp16` is ACL's hint, and changes nothing.
struct AccumulateWeightedKernel
    : detail::KernelTaking<AccumulateWeightedKernel, detail::Input, float, detail::Output, bool> {
    static constexpr const char* kernel_name = "AccumulateWeightedKernel";
    static detail::Prepared prepare(const ITensorInfo* input, float alpha, const ITensorInfo* accumulator,
                                    bool use_fp16 = false);
};

} // namespace weft
