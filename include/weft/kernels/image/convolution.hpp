#pragma once

#include <weft/core/rounding.hpp>
#include <weft/core/view.hpp>
#include <weft/kernels/image/filter_options.hpp>

#include <span>

// Weighted sums. The weights are copied. The output is U8, U16, S16, S32 or F32, and by default of the input's type;
// integers saturate.
namespace weft {

/// The sum over `scale`, which on integers is exact and goes toward zero. `conv` is row by row; its sides are 3, 5, 7
/// or 9. A scale of 0 stands for the magnitude of the weights' sum, or 1.
struct ConvolutionRectangleKernel
    : detail::KernelTaking<ConvolutionRectangleKernel, detail::Input, detail::Output, const std::int16_t*,
                           std::uint32_t, std::uint32_t, std::uint32_t, detail::FilterMode, double, FilterOptions> {
    static constexpr const char* kernel_name = "ConvolutionRectangleKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const std::int16_t* conv,
                                    std::uint32_t width, std::uint32_t height, std::uint32_t scale,
                                    detail::FilterMode mode, double constant = 0, const FilterOptions& options = {});
};

/// The same for a square mask.
template <std::uint32_t Size>
struct ConvolutionKernel
    : detail::KernelTaking<ConvolutionKernel<Size>, detail::Input, detail::Output, const std::int16_t*, std::uint32_t,
                           detail::FilterMode, double, FilterOptions> {
    static constexpr const char* kernel_name = "ConvolutionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const std::int16_t* conv,
                                    std::uint32_t scale, detail::FilterMode mode, double constant = 0,
                                    const FilterOptions& options = {}) {
        return ConvolutionRectangleKernel::prepare(input, output, conv, Size, Size, scale, mode, constant, options);
    }
};

/// Adds up in floats. `weights` are {width, height}, with sides of 1 to 32767, at most 2^22 and finite. A weight of 0
/// reads nothing.
struct LinearFilterKernel
    : detail::KernelTaking<LinearFilterKernel, detail::Input, detail::Output, View<const float, 2>, Border, Rounding> {
    static constexpr const char* kernel_name = "LinearFilterKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const View<const float, 2>& weights, const Border& border = {},
                                    Rounding rounding = Rounding::nearest_even);
};

/// The same for a mask that is `across` along x times `down` along y.
struct SeparableFilterKernel : detail::KernelTaking<SeparableFilterKernel, detail::Input, detail::Output,
                                                    std::span<const float>, std::span<const float>, Border, Rounding> {
    static constexpr const char* kernel_name = "SeparableFilterKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, std::span<const float> across,
                                    std::span<const float> down, const Border& border = {},
                                    Rounding rounding = Rounding::nearest_even);
};

} // namespace weft
