#pragma once

#include <weft/core/geometry.hpp>
#include <weft/core/sigma.hpp>
#include <weft/kernels/image/filter_options.hpp>

namespace weft {

namespace detail {

PrepareFilter prepare_box3, prepare_gaussian3, prepare_gaussian5;

} // namespace detail

/// The mean of the nine.
using Box3x3Kernel = detail::FilterKernel<"Box3x3Kernel", detail::prepare_box3>;
/// Weights 1 2 1, or 1 4 6 4 1, both ways. Nothing is rounded in between.
using Gaussian3x3Kernel = detail::FilterKernel<"Gaussian3x3Kernel", detail::prepare_gaussian3>;
using Gaussian5x5Kernel = detail::FilterKernel<"Gaussian5x5Kernel", detail::prepare_gaussian5>;

/// The mean of a rectangle with sides of 1 to 32767, in a time that does not depend on its size. Integers are exact,
/// and round to nearest.
struct BoxBlurKernel : detail::KernelTaking<BoxBlurKernel, detail::Input, detail::Output, ImageSize, Border> {
    static constexpr const char* kernel_name = "BoxBlurKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, ImageSize size,
                                    const Border& border = {});
};

/// The Gaussian sampled at the pixels, with weights that add up to 1. Integers round to nearest.
struct GaussianBlurKernel : detail::KernelTaking<GaussianBlurKernel, detail::Input, detail::Output, Sigma, Border> {
    static constexpr const char* kernel_name = "GaussianBlurKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Sigma& sigma,
                                    const Border& border = {});
};

/// U8 255 where a pixel is above the box's or the Gaussian's blur less `offset`, else 0.
struct AdaptiveThresholdKernel
    : detail::AlsoTaking<
          AdaptiveThresholdKernel,
          detail::KernelTaking<AdaptiveThresholdKernel, detail::Input, detail::Output, ImageSize, double, Border>,
          detail::Input, detail::Output, Sigma, double, Border> {
    static constexpr const char* kernel_name = "AdaptiveThresholdKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, ImageSize box, double offset,
                                    const Border& border = {});
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Sigma& sigma,
                                    double offset, const Border& border = {});
};

} // namespace weft
