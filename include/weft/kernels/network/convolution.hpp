#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/layer_info.hpp>

// activation(the convolution + bias + residual), with the types of the matrix products. Filters are not flipped, and
// padding is real 0. The residual has the output's type, or for floats F32, and broadcasts. It may be the very same
// view as the output.
//
//   Layout   Image          Weights           Depthwise weights
//   NHWC     (C, W, H, N)   (C, x, y, O)      (C m, x, y)
//   NCHW     (W, H, C, N)   (x, y, C, O)      (x, y, C m)
//
// The weights have the input's layout tag. With groups, their C is that of one group.
namespace weft {

struct ConvolutionLayerKernel : detail::KernelTaking<ConvolutionLayerKernel, detail::Input, detail::Input,
                                                     detail::Input, detail::Output, ConvolutionInfo, detail::Input> {
    static constexpr const char* kernel_name = "ConvolutionLayerKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                    const ITensorInfo* output, const ConvolutionInfo& info = {},
                                    const ITensorInfo* residual = nullptr);
};

/// Output channel c m + j reads input channel c.
struct DepthwiseConvolutionKernel
    : detail::KernelTaking<DepthwiseConvolutionKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                           ConvolutionInfo, detail::Input> {
    static constexpr const char* kernel_name = "DepthwiseConvolutionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                    const ITensorInfo* output, const ConvolutionInfo& info = {},
                                    const ITensorInfo* residual = nullptr);
};

/// Each pixel adds its products with the weights to the outputs from (x, y) times the stride on, and the padding is cut
/// off.
struct TransposedConvolutionKernel
    : detail::KernelTaking<TransposedConvolutionKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                           ConvolutionInfo, detail::Input> {
    static constexpr const char* kernel_name = "TransposedConvolutionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                    const ITensorInfo* output, const ConvolutionInfo& info = {},
                                    const ITensorInfo* residual = nullptr);
};

/// A row for each window, in the order of one filter's elements: (x y C, windows, 1, N). It takes any type of up to 32
/// bits, and pads codes with their offset. With `has_bias`, rows of floats end in a 1. There is one group.
struct Im2ColKernel
    : detail::KernelTaking<Im2ColKernel, detail::Input, detail::Output, Size2D, PadStrideInfo, bool, Size2D, unsigned> {
    static constexpr const char* kernel_name = "Im2ColKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Size2D& window,
                                    const PadStrideInfo& pad_stride, bool has_bias = false,
                                    const Size2D& dilation = {1, 1}, unsigned groups = 1);
};

/// From (O, windows, 1, N) to planes (width, height, O, N). Nothing is added up.
struct Col2ImKernel : detail::KernelTaking<Col2ImKernel, detail::Input, detail::Output, Size2D> {
    static constexpr const char* kernel_name = "Col2ImKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Size2D& size);
};

} // namespace weft
