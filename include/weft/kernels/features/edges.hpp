#pragma once

#include <weft/core/feature_options.hpp>
#include <weft/kernels/kernel_taking.hpp>

// The kernels of features take one image of U8, which has two axes or is NHWC (1,W,H), whatever its valid region. Those
// that cannot be split share their work among the threads of a scheduler that runs them.
namespace weft {

/// `canny`, into an image like the input. It may work in place, and cannot be split.
struct CannyKernel : detail::KernelTaking<CannyKernel, detail::Input, detail::Output, CannyOptions> {
    static constexpr const char* kernel_name = "CannyKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const CannyOptions& options);
};

} // namespace weft
