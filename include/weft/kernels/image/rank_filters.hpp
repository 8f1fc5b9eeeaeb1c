#pragma once

#include <weft/core/image_options.hpp>
#include <weft/core/view.hpp>
#include <weft/kernels/image/filter_options.hpp>

// The border's constant takes part. Of floats, NaN wins a minimum or maximum; a median counts it as beyond the infinity
// of its sign.
namespace weft {

namespace detail {

PrepareFilter prepare_dilate, prepare_erode, prepare_median3, prepare_non_maxima;

} // namespace detail

/// The maximum, minimum and median of 3 by 3 pixels.
using DilateKernel = detail::FilterKernel<"DilateKernel", detail::prepare_dilate>;
using ErodeKernel = detail::FilterKernel<"ErodeKernel", detail::prepare_erode>;
using Median3x3Kernel = detail::FilterKernel<"Median3x3Kernel", detail::prepare_median3>;

/// Keeps a pixel that is at least its left and upper neighbours and above the other four; else 0.
using NonMaximaSuppression3x3Kernel = detail::FilterKernel<"NonMaximaSuppression3x3Kernel", detail::prepare_non_maxima>;

/// With a rectangle, or the pixels that are not 0 in a mask of {width, height} and at most 2^22, which is copied. Sides
/// are 1 to 32767. The second step of an opening or closing turns the mask half round, so that it moves nothing.
struct MorphologyKernel
    : detail::AlsoTaking<MorphologyKernel,
                         detail::KernelTaking<MorphologyKernel, detail::Input, detail::Output, Morphology, unsigned,
                                              unsigned, detail::FilterMode, double, FilterOptions>,
                         detail::Input, detail::Output, Morphology, View<const std::uint8_t, 2>, Border> {
    static constexpr const char* kernel_name = "MorphologyKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Morphology operation,
                                    unsigned width, unsigned height, detail::FilterMode mode = BorderMode::REPLICATE,
                                    double constant = 0, const FilterOptions& options = {});
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Morphology operation,
                                    const View<const std::uint8_t, 2>& mask, const Border& border = {});
};

/// `mask_size` is 3 or 5. `mask` is copied, and only for MatrixPattern::OTHER; it needs at least one 255.
struct NonLinearFilterKernel
    : detail::KernelTaking<NonLinearFilterKernel, detail::Input, detail::Output, NonLinearFilterFunction, unsigned,
                           MatrixPattern, const std::uint8_t*, detail::FilterMode, double, FilterOptions> {
    static constexpr const char* kernel_name = "NonLinearFilterKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    NonLinearFilterFunction function, unsigned mask_size, MatrixPattern pattern,
                                    const std::uint8_t* mask, detail::FilterMode mode, double constant = 0,
                                    const FilterOptions& options = {});
};

} // namespace weft
