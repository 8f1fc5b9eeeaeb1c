#pragma once

#include <weft/kernels/image/filter_options.hpp>

// Derivatives are not scaled, and on integers they are exact. The output is F32 for F32, S16 for U8 below size 7, and
// else S32.
namespace weft {

/// Right less left, and below less above.
using Sobel3x3Kernel = detail::GradientKernel<"Sobel3x3Kernel", detail::GradientMask::sobel3>;
using Sobel5x5Kernel = detail::GradientKernel<"Sobel5x5Kernel", detail::GradientMask::sobel5>;
using Sobel7x7Kernel = detail::GradientKernel<"Sobel7x7Kernel", detail::GradientMask::sobel7>;
using Scharr3x3Kernel = detail::GradientKernel<"Scharr3x3Kernel", detail::GradientMask::scharr>;
using DerivativeKernel = detail::GradientKernel<"DerivativeKernel", detail::GradientMask::derivative>;

/// The sum of the second derivatives along x and y. At size 1 it is the four neighbours less four times the pixel; at
/// 3, 5 and 7 each is smoothed as Sobel's are.
struct LaplacianKernel : detail::KernelTaking<LaplacianKernel, detail::Input, detail::Output, unsigned, Border> {
    static constexpr const char* kernel_name = "LaplacianKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, unsigned size = 1,
                                    const Border& border = {});
};

} // namespace weft
