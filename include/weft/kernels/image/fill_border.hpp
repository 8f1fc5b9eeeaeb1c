#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/pixel_value.hpp>

namespace weft {

/// Writes a ring around the valid region of each plane, for any type, as far as the tensor and its padding reach at the
/// time of the run. weft's filters need no ring. The window is of planes:
/// [0, 1) on the axes of x and y, which are 1 and 2 in one-channel NHWC.
struct FillBorderKernel
    : detail::AlsoTaking<FillBorderKernel,
                         detail::KernelTaking<FillBorderKernel, detail::Output, unsigned, BorderMode, PixelValue>,
                         detail::Output, BorderSize, BorderMode, PixelValue> {
    static constexpr const char* kernel_name = "FillBorderKernel";
    static detail::Prepared prepare(const ITensorInfo* tensor, unsigned width, BorderMode mode,
                                    const PixelValue& value = {});
    static detail::Prepared prepare(const ITensorInfo* tensor, const BorderSize& size, BorderMode mode,
                                    const PixelValue& value = {});
};

} // namespace weft
