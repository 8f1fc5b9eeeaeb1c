#pragma once

#include <weft/core/window_functions.hpp>
#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/activation_info.hpp>
#include <weft/runtime/fft_info.hpp>
#include <weft/runtime/pad_stride_info.hpp>

// A *real* tensor is F32. A *complex* one has two channels of F32, or as an input of S16. Transforms take lengths from
// 1 to 2^28, and `configure` makes their plans. Other axes are batches, and the window has one step on those that are
// transformed.
namespace weft {

/// Writes all bins, also of a real input. An output that is described as real gets the real parts, and needs a complex
/// input. It may work in place.
struct FFT1DKernel : detail::KernelTaking<FFT1DKernel, detail::Input, detail::Output, FFT1DInfo> {
    static constexpr const char* kernel_name = "FFT1DKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT1DInfo& info = {});
};

struct FFT2DKernel : detail::KernelTaking<FFT2DKernel, detail::Input, detail::Output, FFT2DInfo> {
    static constexpr const char* kernel_name = "FFT2DKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT2DInfo& info = {});
};

/// From n real samples to the first n / 2 + 1 bins, or with the inverse back. That takes an even n, unless its output
/// has a shape.
struct RealFFT1DKernel : detail::KernelTaking<RealFFT1DKernel, detail::Input, detail::Output, FFT1DInfo> {
    static constexpr const char* kernel_name = "RealFFT1DKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT1DInfo& info = {});
};

/// It halves `axis0`.
struct RealFFT2DKernel : detail::KernelTaking<RealFFT2DKernel, detail::Input, detail::Output, FFT2DInfo> {
    static constexpr const char* kernel_name = "RealFFT2DKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const FFT2DInfo& info = {});
};

/// The transforms of frames that start `hop` apart, times a real window of their length: from (samples, ...) to
/// (bins, frames, ...). A real input gives half of the spectrum. Samples after the last whole frame are left out.
struct STFTKernel : detail::KernelTaking<STFTKernel, detail::Input, detail::Input, detail::Output, Index, FftScaling> {
    static constexpr const char* kernel_name = "STFTKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* window, const ITensorInfo* output,
                                    Index hop, FftScaling scaling = FftScaling::backward);
};

// These two transform their kernels in each run, or once if those are declared constant.

/// The convolution along axes 0 and 1, with the kernel flipped and zeros outside. It is complex if either is. The
/// kernel is F32, with up to 2^24 elements.
struct FFTConvolutionKernel
    : detail::KernelTaking<FFTConvolutionKernel, detail::Input, detail::Input, detail::Output, ConvolutionMode> {
    static constexpr const char* kernel_name = "FFTConvolutionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* kernel, const ITensorInfo* output,
                                    ConvolutionMode mode);
};

/// What ConvolutionLayerKernel gives for F32 and strides of 1. Each filter of each input channel has a spectrum of 8 KB
/// or more, unless the image is small.
struct FFTConvolutionLayerKernel
    : detail::KernelTaking<FFTConvolutionLayerKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                           PadStrideInfo, ActivationLayerInfo> {
    static constexpr const char* kernel_name = "FFTConvolutionLayerKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                    const ITensorInfo* output, const PadStrideInfo& pad_stride,
                                    const ActivationLayerInfo& activation = {});
};

} // namespace weft
