#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/gemm_info.hpp>
#include <weft/runtime/layer_info.hpp>

// Matrix products. A is (K, M), B is (N, K), and the output (N, M).
//
// These and the convolutions take F32, F16 or BFLOAT16, and add in F32. The output has the input's type or F32, and by
// default F32 for BFLOAT16. A bias has the output's type or F32.
//
// Or they take bytes of either sign, with an S32 bias, and add exactly. An output of S32 gets those sums. One of the
// input's quantised type gets them requantised, by default to the input's own quantisation. Weights of
// QSYMM8_PER_CHANNEL have a scale for each output channel.
//
// Weights whose info says `are_values_constant` are packed once, by `pack_weights` or the first run, and may then be
// freed. Any other weights, and every bias, are read on each run. A bias and a residual may be null.
namespace weft {

/// activation(alpha A B + beta C). Further axes are batches, and those of 1 broadcast, as does any axis of C. C may be
/// the very same view as the output. For bytes it is a bias (N).
struct MatMulKernel
    : detail::KernelTaking<MatMulKernel, detail::Input, detail::Input, detail::Input, detail::Output, MatMulInfo> {
    static constexpr const char* kernel_name = "MatMulKernel";
    static detail::Prepared prepare(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c,
                                    const ITensorInfo* output, const MatMulInfo& info = {});
};

/// The same for floats, as ACL has it. If the info declares B constant, a C of one row is a bias, which beta does not
/// scale. The batches of B (N, K, G) pair with axis 3 of A, or else with its axis 2.
struct GEMMKernel : detail::KernelTaking<GEMMKernel, detail::Input, detail::Input, detail::Input, detail::Output, float,
                                         float, GEMMInfo> {
    static constexpr const char* kernel_name = "GEMMKernel";
    static detail::Prepared prepare(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* c,
                                    const ITensorInfo* output, float alpha, float beta, const GEMMInfo& info = {});
};

/// The same for bytes, whose offsets are *added*, and whose scales are ignored. It gives S32 and takes no bias, unless
/// the info has an output stage.
struct GEMMLowpKernel
    : detail::KernelTaking<GEMMLowpKernel, detail::Input, detail::Input, detail::Input, detail::Output, GEMMInfo> {
    static constexpr const char* kernel_name = "GEMMLowpKernel";
    static detail::Prepared prepare(const ITensorInfo* a, const ITensorInfo* b, const ITensorInfo* bias,
                                    const ITensorInfo* output, const GEMMInfo& info = {});
};

/// Such a stage by itself: from S32 and a bias along axis 0 to QASYMM8, QASYMM8_SIGNED or, in fixed point, QSYMM16.
struct GEMMLowpOutputStageKernel : detail::KernelTaking<GEMMLowpOutputStageKernel, detail::Input, detail::Input,
                                                        detail::Output, GEMMLowpOutputStageInfo> {
    static constexpr const char* kernel_name = "GEMMLowpOutputStageKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* bias, const ITensorInfo* output,
                                    const GEMMLowpOutputStageInfo& stage);
};

/// From (K, batch...), or from images whose first three axes have K elements, to (outputs, batch...).
struct FullyConnectedKernel : detail::KernelTaking<FullyConnectedKernel, detail::Input, detail::Input, detail::Input,
                                                   detail::Output, FullyConnectedLayerInfo> {
    static constexpr const char* kernel_name = "FullyConnectedKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* weights, const ITensorInfo* bias,
                                    const ITensorInfo* output, const FullyConnectedLayerInfo& info = {});
};

/// Reorders the rows of (outputs, K) from the layout that they were trained in to the other, in which the image has
/// that shape.
struct ConvertFullyConnectedWeightsKernel
    : detail::KernelTaking<ConvertFullyConnectedWeightsKernel, detail::Input, detail::Output, TensorShape, DataLayout> {
    static constexpr const char* kernel_name = "ConvertFullyConnectedWeightsKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const TensorShape& image,
                                    DataLayout trained_layout);
};

/// From (a, b, c, batch...) to (a b c, batch...).
struct FlattenKernel : detail::KernelTaking<FlattenKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "FlattenKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
