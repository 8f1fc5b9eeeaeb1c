#pragma once

#include <weft/kernels/kernel_taking.hpp>

// The input's DataLayout says where the channels are. Axes above the batch pass through.
namespace weft {

/// Channels become square blocks of pixels, with sides of 2 or more.
struct DepthToSpaceKernel
    : detail::KernelTaking<DepthToSpaceKernel, detail::Input, detail::Output, std::int32_t, BlockOrder> {
    static constexpr const char* kernel_name = "DepthToSpaceKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, std::int32_t block,
                                    BlockOrder order = BlockOrder::channel_first);
};

/// The reverse, for sides of 1 or more. It is also ACL's reorg.
struct SpaceToDepthKernel
    : detail::KernelTaking<SpaceToDepthKernel, detail::Input, detail::Output, std::int32_t, BlockOrder> {
    static constexpr const char* kernel_name = "SpaceToDepthKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, std::int32_t block,
                                    BlockOrder order = BlockOrder::channel_first);
};

/// The batch becomes blocks of pixels. `block` is S32 (x, y), read at each run; with it, the output needs its shape.
struct BatchToSpaceKernel
    : detail::AlsoTaking<
          BatchToSpaceKernel,
          detail::KernelTaking<BatchToSpaceKernel, detail::Input, std::int32_t, std::int32_t, detail::Output>,
          detail::Input, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "BatchToSpaceKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::int32_t block_x, std::int32_t block_y,
                                    const ITensorInfo* output);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* block, const ITensorInfo* output);
};

/// The reverse, of an image padded with 0, or with the offset if it is quantised. `paddings` is S32 of shape (2,2):
/// left, right, top, bottom.
struct SpaceToBatchKernel
    : detail::AlsoTaking<
          SpaceToBatchKernel,
          detail::KernelTaking<SpaceToBatchKernel, detail::Input, int, int, Size2D, Size2D, detail::Output>,
          detail::Input, detail::Input, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "SpaceToBatchKernel";
    static detail::Prepared prepare(const ITensorInfo* input, int block_x, int block_y, const Size2D& before,
                                    const Size2D& after, const ITensorInfo* output);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* block, const ITensorInfo* paddings,
                                    const ITensorInfo* output);
};

/// Deals the channels of equal groups in turn: six in two groups give 0 3 1 4 2 5. `groups` is at least 2, and fewer
/// than the channels.
struct ChannelShuffleKernel : detail::KernelTaking<ChannelShuffleKernel, detail::Input, detail::Output, unsigned> {
    static constexpr const char* kernel_name = "ChannelShuffleKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, unsigned groups);
};

} // namespace weft
