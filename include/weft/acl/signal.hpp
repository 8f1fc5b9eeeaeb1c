#pragma once

#include <weft/acl/network.hpp>

// ACL's names for Fourier transforms.
namespace weft::detail {

struct AclFFTConvolutionKernel
    : KernelTaking<AclFFTConvolutionKernel, Input, Input, Input, Output, PadStrideInfo, ActivationLayerInfo, bool> {
    static constexpr const char* kernel_name = FFTConvolutionLayerKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const PadStrideInfo& pad_stride,
                            const ActivationLayerInfo& activation = {}, bool /*fast_math*/ = false) {
        return FFTConvolutionLayerKernel::prepare(input, ConstantInfo(weights), bias, output, pad_stride, activation);
    }
};

} // namespace weft::detail

namespace arm_compute {

using weft::FFT1DInfo;
using weft::FFT2DInfo;
using weft::FFTDirection;

using NEFFT1D = weft::Function<weft::FFT1DKernel>;
using NEFFT2D = weft::Function<weft::FFT2DKernel>;
using NEFFTConvolutionLayer = weft::Function<weft::detail::AclFFTConvolutionKernel>;

} // namespace arm_compute
