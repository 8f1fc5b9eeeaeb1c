#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/layer_info.hpp>

namespace weft {

/// Takes floats, or for MAX and AVG QASYMM8 or QASYMM8_SIGNED, whose output may have another quantisation. A maximum is
/// that of the real pixels, and NaN wins. When rounding up, a window that would start past the image is dropped.
///
/// For MAX, `indices` gets U32: each maximum's number among the elements of its image, and of equals the first.
struct PoolingKernel
    : detail::KernelTaking<PoolingKernel, detail::Input, detail::Output, PoolingLayerInfo, detail::Output> {
    static constexpr const char* kernel_name = "PoolingKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const PoolingLayerInfo& info,
                                    const ITensorInfo* indices = nullptr);
};

/// Fills the output with real 0, and puts each value at its index. The output is any image that the pooling gives the
/// input's size, and by default the one that its windows just cover. A run refuses an index outside the image.
struct MaxUnpoolingKernel
    : detail::KernelTaking<MaxUnpoolingKernel, detail::Input, detail::Input, detail::Output, PoolingLayerInfo> {
    static constexpr const char* kernel_name = "MaxUnpoolingKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* indices, const ITensorInfo* output,
                                    const PoolingLayerInfo& info);
};

/// Joins the least and the greatest value of each image of F32, (W, H, C, N), with those that the output (2, N) holds.
struct MinMaxLayerKernel : detail::KernelTaking<MinMaxLayerKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "MinMaxLayerKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);

    /// Writes FLT_MAX and -FLT_MAX to the output that it was configured with. Throws Error if there is none.
    void reset();
};

} // namespace weft
