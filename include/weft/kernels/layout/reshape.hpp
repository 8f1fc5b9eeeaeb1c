#pragma once

#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// Copies into the shape that the output already has, keeping the order of the elements. Any strides will do.
struct ReshapeKernel : detail::KernelTaking<ReshapeKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "ReshapeKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
