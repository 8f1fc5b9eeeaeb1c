#pragma once

#include <weft/acl/types.hpp>

namespace arm_compute {

/// Weights that are reshaped are refused, and the rest changes nothing.
class WeightsInfo {
public:
    constexpr WeightsInfo() = default;
    constexpr WeightsInfo(bool are_reshaped, unsigned width, unsigned height, unsigned count,
                          bool retains_weights = false)
        : are_reshaped_(are_reshaped), size_(width, height), count_(count), retains_weights_(retains_weights) {}

    constexpr bool are_reshaped() const { return are_reshaped_; }
    constexpr std::pair<unsigned, unsigned> kernel_size() const { return size_; }
    constexpr unsigned num_kernels() const { return count_; }
    constexpr bool retain_internal_weights() const { return retains_weights_; }

private:
    bool are_reshaped_ = false;
    std::pair<unsigned, unsigned> size_;
    unsigned count_ = 0;
    bool retains_weights_ = false;
};

} // namespace arm_compute

// The layers that have other arguments in ACL. Where ACL keeps a copy of the weights, they declare them constant.
namespace weft::detail {

/// Stands for an info, which may be null, that is declared constant.
class ConstantInfo {
public:
    explicit ConstantInfo(const ITensorInfo* info, bool is_constant = true) : given_(info) {
        // One that a kernel will refuse goes to it as it is.
        if (info != nullptr && is_constant && info->is_inside_parent()) {
            copy_.emplace(*info).set_are_values_constant(true);
        }
    }
    operator const ITensorInfo*() const { return copy_ ? &*copy_ : given_; }

private:
    const ITensorInfo* given_;
    std::optional<TensorInfo> copy_;
};

struct AclConvolutionKernel : KernelTaking<AclConvolutionKernel, Input, Input, Input, Output, PadStrideInfo,
                                           arm_compute::WeightsInfo, Size2D, ActivationLayerInfo, bool, unsigned> {
    static constexpr const char* kernel_name = ConvolutionLayerKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const PadStrideInfo& pad_stride,
                            const arm_compute::WeightsInfo& given = {}, const Size2D& dilation = {1, 1},
                            const ActivationLayerInfo& activation = {}, bool /*fast_math*/ = false,
                            unsigned groups = 1) {
        if (given.are_reshaped()) {
            refuse("the info says that the weights are reshaped; wanted plain ones");
        }
        return ConvolutionLayerKernel::prepare(input, ConstantInfo(weights), bias, output,
                                               {pad_stride, dilation, groups, activation});
    }
};

struct AclGemmConvolutionKernel : KernelTaking<AclGemmConvolutionKernel, Input, Input, Input, Output, PadStrideInfo,
                                               arm_compute::WeightsInfo, Size2D, ActivationLayerInfo, unsigned> {
    static constexpr const char* kernel_name = ConvolutionLayerKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const PadStrideInfo& pad_stride,
                            const arm_compute::WeightsInfo& given = {}, const Size2D& dilation = {1, 1},
                            const ActivationLayerInfo& activation = {}, unsigned groups = 1) {
        return AclConvolutionKernel::prepare(input, weights, bias, output, pad_stride, given, dilation, activation,
                                             false, groups);
    }
};

template <bool KeepsWeights>
struct AclPlainConvolutionKernel : KernelTaking<AclPlainConvolutionKernel<KeepsWeights>, Input, Input, Input, Output,
                                                PadStrideInfo, ActivationLayerInfo, bool> {
    static constexpr const char* kernel_name = ConvolutionLayerKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const PadStrideInfo& pad_stride,
                            const ActivationLayerInfo& activation = {}, bool /*fast_math*/ = false) {
        return ConvolutionLayerKernel::prepare(input, ConstantInfo(weights, KeepsWeights), bias, output,
                                               {pad_stride, {1, 1}, 1, activation});
    }
};

struct AclDepthwiseKernel : KernelTaking<AclDepthwiseKernel, Input, Input, Input, Output, PadStrideInfo, unsigned,
                                         ActivationLayerInfo, Size2D> {
    static constexpr const char* kernel_name = DepthwiseConvolutionKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const PadStrideInfo& pad_stride, unsigned multiplier = 1,
                            const ActivationLayerInfo& activation = {}, const Size2D& dilation = {1, 1}) {
        bool is_3x3 = false;
        if (input != nullptr && weights != nullptr && input->data_layout() == weights->data_layout()) {
            const auto [channels, x] = input->data_layout() == DataLayout::NHWC ? std::pair(0U, 1U) : std::pair(2U, 0U);
            if (weights->dimension(channels) != input->dimension(channels) * multiplier) {
                refuse("weights has ", weights->dimension(channels), " channels; wanted the input's ",
                       input->dimension(channels), " times the depth multiplier, ", multiplier);
            }
            is_3x3 = weights->dimension(x) == 3 && weights->dimension(x + 1) == 3;
        }
        return DepthwiseConvolutionKernel::prepare(input, ConstantInfo(weights, is_3x3), bias, output,
                                                   {pad_stride, dilation, 1, activation});
    }
};

struct AclDeconvolutionKernel : KernelTaking<AclDeconvolutionKernel, Input, Input, Input, Output, PadStrideInfo> {
    static constexpr const char* kernel_name = TransposedConvolutionKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const PadStrideInfo& pad_stride) {
        return TransposedConvolutionKernel::prepare(input, ConstantInfo(weights), bias, output, {pad_stride});
    }
};

struct AclFullyConnectedKernel
    : KernelTaking<AclFullyConnectedKernel, Input, Input, Input, Output, FullyConnectedLayerInfo> {
    static constexpr const char* kernel_name = FullyConnectedKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                            const ITensorInfo* output, const FullyConnectedLayerInfo& info = {}) {
        return FullyConnectedKernel::prepare(input, ConstantInfo(weights), bias, output, info);
    }
};

template <DataType Type>
struct AclFixedPointKernel : KernelTaking<AclFixedPointKernel<Type>, Input, Input, Output, int, int, int, int, int> {
    static constexpr const char* kernel_name = GEMMLowpOutputStageKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output,
                            int multiplier, int shift, int offset, int low = INT32_MIN, int high = INT32_MAX) {
        GEMMLowpOutputStageInfo stage{
            GEMMLowpOutputStageType::QUANTIZE_DOWN_FIXEDPOINT, offset, multiplier, shift, low, high};
        stage.output_data_type = Type;
        return GEMMLowpOutputStageKernel::prepare(input, bias, output, stage);
    }
};

struct AclFixedPoint16Kernel : KernelTaking<AclFixedPoint16Kernel, Input, Input, Output, int, int, int, int> {
    static constexpr const char* kernel_name = GEMMLowpOutputStageKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output,
                            int multiplier, int shift, int low = INT32_MIN, int high = INT32_MAX) {
        return AclFixedPointKernel<DataType::QSYMM16>::prepare(input, bias, output, multiplier, shift, 0, low, high);
    }
};

/// ACL's `validate` of these takes the bounds, and no multiplier.
template <DataType Type, class Kernel = AclFixedPointKernel<Type>>
struct AclFixedPointFunction : Function<Kernel> {
    [[nodiscard]] static Status validate(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output,
                                         int low = INT32_MIN, int high = INT32_MAX) {
        return AclFixedPointKernel<Type>::validate(input, bias, output, 1 << 30, 0, 0, low, high);
    }
};

struct AclL2NormalizeKernel : KernelTaking<AclL2NormalizeKernel, Input, Output, int, float> {
    static constexpr const char* kernel_name = L2NormalizeKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, int axis, float epsilon = 1e-6F) {
        return L2NormalizeKernel::prepare(input, output, (axis % 3 + 3) % 3, epsilon);
    }
};

} // namespace weft::detail

namespace arm_compute {

using NEBatchNormalizationLayerKernel = weft::BatchNormalizationKernel;
using NECol2ImKernel = weft::Col2ImKernel;
using NEConvertFullyConnectedWeightsKernel = weft::ConvertFullyConnectedWeightsKernel;
using NEFlattenLayerKernel = weft::FlattenKernel;
using NEFuseBatchNormalizationKernel = weft::FuseBatchNormalizationKernel;
using NEIm2ColKernel = weft::Im2ColKernel;
using NEMeanStdDevNormalizationKernel = weft::MeanStdDevNormalizationKernel;
using NEMinMaxLayerKernel = weft::MinMaxLayerKernel;
using NEPoolingLayerKernel = weft::PoolingKernel;
using NEQLSTMLayerNormalizationKernel = weft::QLSTMLayerNormalizationKernel;

using NEBatchNormalizationLayer = weft::Function<weft::BatchNormalizationKernel>;
using NECol2Im = weft::Function<weft::Col2ImKernel>;
using NEConvertFullyConnectedWeights = weft::Function<weft::ConvertFullyConnectedWeightsKernel>;
using NEConvolutionLayer = weft::Function<weft::detail::AclConvolutionKernel>;
using NEDeconvolutionLayer = weft::Function<weft::detail::AclDeconvolutionKernel>;
using NEDepthwiseConvolutionLayer = weft::Function<weft::detail::AclDepthwiseKernel>;
using NEDirectConvolutionLayer = weft::Function<weft::detail::AclPlainConvolutionKernel<false>>;
using NEFlattenLayer = weft::Function<weft::FlattenKernel>;
using NEFullyConnectedLayer = weft::Function<weft::detail::AclFullyConnectedKernel>;
using NEFullyConnectedLayerReshapeWeights = weft::Function<weft::TransposeKernel>;
using NEFuseBatchNormalization = weft::Function<weft::FuseBatchNormalizationKernel>;
using NEGEMM = weft::Function<weft::GEMMKernel>;
using NEGEMMConvolutionLayer = weft::Function<weft::detail::AclGemmConvolutionKernel>;
using NEGEMMLowpMatrixMultiplyCore = weft::Function<weft::GEMMLowpKernel>;
using NEGEMMLowpOutputStage = weft::Function<weft::GEMMLowpOutputStageKernel>;
using NEGEMMLowpQuantizeDownInt32ToInt16ScaleByFixedPoint =
    weft::detail::AclFixedPointFunction<DataType::QSYMM16, weft::detail::AclFixedPoint16Kernel>;
using NEGEMMLowpQuantizeDownInt32ToInt8ScaleByFixedPoint =
    weft::detail::AclFixedPointFunction<DataType::QASYMM8_SIGNED>;
using NEGEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint = weft::detail::AclFixedPointFunction<DataType::QASYMM8>;
using NEIm2Col = weft::Function<weft::Im2ColKernel>;
using NEInstanceNormalizationLayer = weft::Function<weft::InstanceNormalizationKernel>;
using NEL2NormalizeLayer = weft::Function<weft::detail::AclL2NormalizeKernel>;
using NELogSoftmaxLayer = weft::Function<weft::LogSoftmaxKernel>;
using NEMaxUnpoolingLayer = weft::Function<weft::MaxUnpoolingKernel>;
using NEMeanStdDevNormalizationLayer = weft::Function<weft::MeanStdDevNormalizationKernel>;
using NENormalizationLayer = weft::Function<weft::LocalResponseNormalizationKernel>;
using NEPoolingLayer = weft::Function<weft::PoolingKernel>;
using NESoftmaxLayer = weft::Function<weft::SoftmaxKernel>;
using NEWinogradConvolutionLayer = weft::Function<weft::detail::AclPlainConvolutionKernel<true>>;

template <bool IsLog = false>
using NESoftmaxLayerGeneric = std::conditional_t<IsLog, NELogSoftmaxLayer, NESoftmaxLayer>;

} // namespace arm_compute
