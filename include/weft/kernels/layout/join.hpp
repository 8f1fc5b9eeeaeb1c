#pragma once

#include <weft/kernels/kernel_taking.hpp>

// In a pack, the inputs are in ACL_SRC_VEC upwards.
namespace weft {

/// Two or more inputs one after another along an axis, which if negative counts from the rank; their other sizes are
/// equal. QASYMM8 and QASYMM8_SIGNED inputs are requantised to the output's quantisation, which is by default the first
/// input's.
struct ConcatenateKernel : detail::KernelTaking<ConcatenateKernel, detail::Inputs, detail::Output, detail::AnyAxis> {
    static constexpr const char* kernel_name = "ConcatenateKernel";
    static detail::Prepared prepare(const detail::ListOf<ITensorInfo>& inputs, const ITensorInfo* output,
                                    detail::AnyAxis axis);
};

/// Inputs of one shape along a new axis. A negative axis counts from the output's rank.
struct StackKernel : detail::KernelTaking<StackKernel, detail::Inputs, int, detail::Output> {
    static constexpr const char* kernel_name = "StackKernel";
    static detail::Prepared prepare(const detail::ListOf<ITensorInfo>& inputs, int axis, const ITensorInfo* output);
};

} // namespace weft
