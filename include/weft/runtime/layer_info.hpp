#pragma once

#include <weft/core/network_options.hpp>
#include <weft/runtime/activation_info.hpp>
#include <weft/runtime/pad_stride_info.hpp>
#include <weft/runtime/types.hpp>

// The options of the kernels of network layers.
// NOLINTBEGIN(readability-redundant-member-init): these let a list leave members out.
namespace weft {

struct MatMulInfo {
    /// Whether an operand has its axes 0 and 1 the other way round.
    bool transpose_a = false;
    bool transpose_b = false;
    /// For floats.
    float alpha = 1;
    float beta = 1;
    ActivationLayerInfo activation{};
};

struct ConvolutionInfo {
    PadStrideInfo pad_stride{};
    Size2D dilation{1, 1};
    /// A depthwise convolution ignores it.
    unsigned groups = 1;
    ActivationLayerInfo activation{};
    /// More columns and rows at the far sides of a transposed convolution's result.
    Size2D output_padding{};
};

struct FullyConnectedLayerInfo {
    FullyConnectedLayerInfo& set_weights_trained_layout(DataLayout layout) {
        weights_trained_layout = layout;
        return *this;
    }
    FullyConnectedLayerInfo& set_transpose_weights(bool transpose) {
        transpose_weights = transpose;
        return *this;
    }

    /// The order in which the weights take the elements of an image.
    DataLayout weights_trained_layout = DataLayout::NCHW;
    /// The weights are (K, outputs) if the first is set and the second is not, and otherwise (outputs, K).
    bool transpose_weights = true;
    bool are_weights_reshaped = false;
    /// These two change nothing.
    bool retain_internal_weights = false;
    bool fp_mixed_precision = false;
    ActivationLayerInfo activation_info{};
};

struct PoolingLayerInfo {
    PoolingLayerInfo() = default;
    explicit PoolingLayerInfo(PoolingType type, Size2D size, DataLayout layout, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false, bool mixed_precision = false)
        : pool_type(type), pool_size(size), data_layout(layout), pad_stride_info(std::move(pad_stride)),
          exclude_padding(excludes_padding), fp_mixed_precision(mixed_precision) {}
    explicit PoolingLayerInfo(PoolingType type, unsigned side, DataLayout layout, PadStrideInfo pad_stride = {},
                              bool excludes_padding = false, bool mixed_precision = false)
        : PoolingLayerInfo(type, Size2D(side, side), layout, std::move(pad_stride), excludes_padding, mixed_precision) {
    }
    /// Of whole planes.
    explicit PoolingLayerInfo(PoolingType type, DataLayout layout)
        : pool_type(type), data_layout(layout), is_global_pooling(true) {}

    PoolingType pool_type = PoolingType::MAX;
    Size2D pool_size;
    /// UNKNOWN stands for the input's.
    DataLayout data_layout = DataLayout::UNKNOWN;
    PadStrideInfo pad_stride_info;
    /// Whether a mean counts only real pixels. What rounding up adds is never counted.
    bool exclude_padding = false;
    bool is_global_pooling = false;
    /// It changes nothing: sums are always F32.
    bool fp_mixed_precision = false;
    Size2D dilation{1, 1};
};

/// A local response normalisation: v / (kappa + scale_coeff() * the sum of the squares)^beta.
class NormalizationLayerInfo {
public:
    constexpr NormalizationLayerInfo(NormType type, std::uint32_t size = 5, float alpha = 0.0001F, float beta = 0.5F,
                                     float kappa = 1, bool is_scaled = true)
        : type_(type), size_(size), alpha_(alpha), beta_(beta), kappa_(kappa), is_scaled_(is_scaled) {}

    constexpr NormType type() const { return type_; }
    constexpr std::uint32_t norm_size() const { return size_; }
    constexpr float alpha() const { return alpha_; }
    constexpr float beta() const { return beta_; }
    constexpr float kappa() const { return kappa_; }
    constexpr bool is_scaled() const { return is_scaled_; }
    constexpr bool is_cross_map() const { return type_ == NormType::CROSS_MAP; }
    constexpr bool is_in_map() const { return !is_cross_map(); }
    /// alpha, over the elements of a whole window if it `is_scaled`.
    constexpr float scale_coeff() const {
        const auto side = static_cast<float>(is_scaled_ ? size_ : 1);
        return alpha_ / (type_ == NormType::IN_MAP_2D ? side * side : side);
    }

private:
    NormType type_;
    std::uint32_t size_;
    float alpha_;
    float beta_;
    float kappa_;
    bool is_scaled_;
};

enum class FuseBatchNormalizationType { CONVOLUTION, DEPTHWISECONVOLUTION };

namespace detail {

/// Of a softmax's codes, which span 0 to 1, or -16 to 0 for its logarithm.
inline QuantizationInfo softmax_quantization(DataType type, bool is_log) {
    const int least = type == DataType::QASYMM8_SIGNED ? -128 : 0;
    return is_log ? QuantizationInfo(1.0F / 16, least + 255) : QuantizationInfo(1.0F / 256, least);
}

} // namespace detail

} // namespace weft
// NOLINTEND(readability-redundant-member-init)
