#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/layer_info.hpp>

// Softmax and normalisations. They take F32, F16 or BFLOAT16, and compute in F32. Variances divide by n. A null gamma
// is 1, and a null beta 0. A negative axis counts back from the rank.
//
// But for the last two they may work in place, which a null output means too. The window has one step on the axes that
// they sum over.
namespace weft {

/// e^t over their sum, where t = beta (v - the maximum), for a beta above 0. It also takes QASYMM8, whose output has a
/// scale of 1/256 and an offset of 0, and QASYMM8_SIGNED, with an offset of -128. So to work in place, codes need an
/// output tensor of their own over the same memory.
struct SoftmaxKernel : detail::KernelTaking<SoftmaxKernel, detail::Input, detail::Output, float, detail::AnyAxis> {
    static constexpr const char* kernel_name = "SoftmaxKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, float beta = 1,
                                    detail::AnyAxis axis = 0);
};

/// t less the logarithm of that sum. Codes have a scale of 1/16, and an offset of 255 or 127.
struct LogSoftmaxKernel
    : detail::KernelTaking<LogSoftmaxKernel, detail::Input, detail::Output, float, detail::AnyAxis> {
    static constexpr const char* kernel_name = "LogSoftmaxKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, float beta = 1,
                                    detail::AnyAxis axis = 0);
};

/// (v - mean) / sqrt(variance + epsilon) * gamma + beta, over so many axes from 0. Gamma and beta broadcast to the
/// input.
struct LayerNormalizationKernel : detail::KernelTaking<LayerNormalizationKernel, detail::Input, detail::Input,
                                                       detail::Input, detail::Output, float, unsigned> {
    static constexpr const char* kernel_name = "LayerNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* gamma, const ITensorInfo* beta,
                                    const ITensorInfo* output, float epsilon = 1e-5F, unsigned axes = 1);
};

/// v / sqrt(the mean of the squares + epsilon) * gamma, likewise.
struct RMSNormalizationKernel
    : detail::KernelTaking<RMSNormalizationKernel, detail::Input, detail::Input, detail::Output, float, unsigned> {
    static constexpr const char* kernel_name = "RMSNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* gamma, const ITensorInfo* output,
                                    float epsilon = 1e-5F, unsigned axes = 1);
};

/// A layer normalisation of each row, with no gamma or beta.
struct MeanStdDevNormalizationKernel
    : detail::KernelTaking<MeanStdDevNormalizationKernel, detail::Input, detail::Output, float> {
    static constexpr const char* kernel_name = "MeanStdDevNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output = nullptr,
                                    float epsilon = 1e-8F);
};

/// The same of each plane of an image. Gamma and beta are numbers, or have one value for each channel.
struct InstanceNormalizationKernel
    : detail::AlsoTaking<
          InstanceNormalizationKernel,
          detail::KernelTaking<InstanceNormalizationKernel, detail::Input, detail::Output, float, float, float>,
          detail::Input, detail::Input, detail::Input, detail::Output, float> {
    static constexpr const char* kernel_name = "InstanceNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, float gamma = 1,
                                    float beta = 0, float epsilon = 1e-12F);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* gamma, const ITensorInfo* beta,
                                    const ITensorInfo* output, float epsilon = 1e-5F);
};

/// v / sqrt(max(the sum of the squares, epsilon)).
struct L2NormalizeKernel
    : detail::KernelTaking<L2NormalizeKernel, detail::Input, detail::Output, detail::AnyAxis, float> {
    static constexpr const char* kernel_name = "L2NormalizeKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, detail::AnyAxis axis,
                                    float epsilon = 1e-12F);
};

/// activation((v - mean) * gamma / sqrt(variance + epsilon) + beta), with one value of each for each channel of the
/// layout.
struct BatchNormalizationKernel
    : detail::KernelTaking<BatchNormalizationKernel, detail::Input, detail::Output, detail::Input, detail::Input,
                           detail::Input, detail::Input, float, ActivationLayerInfo> {
    static constexpr const char* kernel_name = "BatchNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* mean,
                                    const ITensorInfo* variance, const ITensorInfo* beta = nullptr,
                                    const ITensorInfo* gamma = nullptr, float epsilon = 0.001F,
                                    const ActivationLayerInfo& activation = {});
};

/// The weights and the bias of a convolution that does a following batch normalisation too. A null bias is 0.
struct FuseBatchNormalizationKernel
    : detail::KernelTaking<FuseBatchNormalizationKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                           detail::Output, detail::Input, detail::Input, detail::Input, float,
                           FuseBatchNormalizationType> {
    static constexpr const char* kernel_name = "FuseBatchNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* weights, const ITensorInfo* mean, const ITensorInfo* variance,
                                    const ITensorInfo* fused_weights, const ITensorInfo* fused_bias,
                                    const ITensorInfo* bias = nullptr, const ITensorInfo* beta = nullptr,
                                    const ITensorInfo* gamma = nullptr, float epsilon = 0.001F,
                                    FuseBatchNormalizationType type = FuseBatchNormalizationType::CONVOLUTION);
};

/// Its window is centred, of odd size, and cut off at the edges.
struct LocalResponseNormalizationKernel
    : detail::KernelTaking<LocalResponseNormalizationKernel, detail::Input, detail::Output, NormalizationLayerInfo> {
    static constexpr const char* kernel_name = "LocalResponseNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const NormalizationLayerInfo& info);
};

/// The layer normalisation of a quantised LSTM: rows of at most 2^20 QSYMM16, with a row of QSYMM16 weights and one of
/// S32. The input's scale is ignored, and the output gets 1/4096.
struct QLSTMLayerNormalizationKernel
    : detail::KernelTaking<QLSTMLayerNormalizationKernel, detail::Input, detail::Output, detail::Input, detail::Input> {
    static constexpr const char* kernel_name = "QLSTMLayerNormalizationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* weights,
                                    const ITensorInfo* bias);
};

} // namespace weft
