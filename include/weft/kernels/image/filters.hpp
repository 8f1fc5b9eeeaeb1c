#pragma once

#include <weft/core/image_options.hpp>
#include <weft/kernels/image/table_filters.hpp>
#include <weft/kernels/kernel_taking.hpp>

namespace weft {

namespace detail {

extern const FilterTables box_table, derivative_table, dilate_table, erode_table, gaussian3_table, gaussian5_table,
    median_table, non_maxima_table, scharr_table, sobel3_table, sobel5_table, sobel7_table;

} // namespace detail

/// The mean of the nine.
using Box3x3Kernel = detail::FilterKernel<"Box3x3Kernel", detail::box_table>;
/// Weights 1 2 1, or 1 4 6 4 1, both ways. Nothing is rounded in between.
using Gaussian3x3Kernel = detail::FilterKernel<"Gaussian3x3Kernel", detail::gaussian3_table>;
using Gaussian5x5Kernel = detail::FilterKernel<"Gaussian5x5Kernel", detail::gaussian5_table>;

/// The maximum, minimum and median of 3 by 3 pixels. The border's constant takes part.
using DilateKernel = detail::FilterKernel<"DilateKernel", detail::dilate_table>;
using ErodeKernel = detail::FilterKernel<"ErodeKernel", detail::erode_table>;
using Median3x3Kernel = detail::FilterKernel<"Median3x3Kernel", detail::median_table>;

/// In U8 or F32, keeps a pixel that is at least its left and upper neighbours and above the other four; else 0.
using NonMaximaSuppression3x3Kernel = detail::FilterKernel<"NonMaximaSuppression3x3Kernel", detail::non_maxima_table>;

/// Right less left, and below less above, unscaled. The outputs are S16, or S32 for Sobel7x7Kernel.
using Sobel3x3Kernel = detail::GradientKernel<"Sobel3x3Kernel", detail::sobel3_table>;
using Sobel5x5Kernel = detail::GradientKernel<"Sobel5x5Kernel", detail::sobel5_table>;
using Sobel7x7Kernel = detail::GradientKernel<"Sobel7x7Kernel", detail::sobel7_table>;
using Scharr3x3Kernel = detail::GradientKernel<"Scharr3x3Kernel", detail::scharr_table>;
using DerivativeKernel = detail::GradientKernel<"DerivativeKernel", detail::derivative_table>;

/// With a rectangle of sides 1 to 255, centred on (width / 2, height / 2).
struct MorphologyKernel : detail::KernelTaking<MorphologyKernel, detail::Input, detail::Output, Morphology, unsigned,
                                               unsigned, detail::FilterMode, std::uint8_t, FilterOptions> {
    static constexpr const char* kernel_name = "MorphologyKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Morphology operation,
                                    unsigned width, unsigned height, detail::FilterMode mode, std::uint8_t constant = 0,
                                    const FilterOptions& options = {});
};

/// `mask_size` is 3 or 5. `mask` is copied, and only for MatrixPattern::OTHER; it needs at least one 255.
struct NonLinearFilterKernel
    : detail::KernelTaking<NonLinearFilterKernel, detail::Input, detail::Output, NonLinearFilterFunction, unsigned,
                           MatrixPattern, const std::uint8_t*, detail::FilterMode, std::uint8_t, FilterOptions> {
    static constexpr const char* kernel_name = "NonLinearFilterKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    NonLinearFilterFunction function, unsigned mask_size, MatrixPattern pattern,
                                    const std::uint8_t* mask, detail::FilterMode mode, std::uint8_t constant = 0,
                                    const FilterOptions& options = {});
};

/// The weighted sum over `scale`, toward zero and saturated to U8, the default, or S16. `conv` is copied, row by row;
/// its sides are 3, 5, 7 or 9. A scale of 0 stands for the magnitude of the weights' sum, or 1.
struct ConvolutionRectangleKernel
    : detail::KernelTaking<ConvolutionRectangleKernel, detail::Input, detail::Output, const std::int16_t*,
                           std::uint32_t, std::uint32_t, std::uint32_t, detail::FilterMode, std::uint8_t,
                           FilterOptions> {
    static constexpr const char* kernel_name = "ConvolutionRectangleKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const std::int16_t* conv,
                                    std::uint32_t width, std::uint32_t height, std::uint32_t scale,
                                    detail::FilterMode mode, std::uint8_t constant = 0,
                                    const FilterOptions& options = {});
};

/// The same for a square mask.
template <std::uint32_t Size>
struct ConvolutionKernel
    : detail::KernelTaking<ConvolutionKernel<Size>, detail::Input, detail::Output, const std::int16_t*, std::uint32_t,
                           detail::FilterMode, std::uint8_t, FilterOptions> {
    static constexpr const char* kernel_name = "ConvolutionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const std::int16_t* conv,
                                    std::uint32_t scale, detail::FilterMode mode, std::uint8_t constant = 0,
                                    const FilterOptions& options = {}) {
        return ConvolutionRectangleKernel::prepare(input, output, conv, Size, Size, scale, mode, constant, options);
    }
};

} // namespace weft
