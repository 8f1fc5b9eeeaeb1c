#pragma once

#include <weft/kernels/kernel_taking.hpp>

// Chroma is never resampled: U and V have the size at which the format stores them.
namespace weft {

/// By its place in the pixel, for any tensor; or by its name, for a format that has it.
enum class Channel { UNKNOWN, C0, C1, C2, C3, R, G, B, A, Y, U, V };

/// Copies one channel into a tensor of its own. One-channel NHWC has its channels on axis 0: (C,W,H) gives (1,W,H).
struct ChannelExtractKernel
    : detail::AlsoTaking<ChannelExtractKernel,
                         detail::KernelTaking<ChannelExtractKernel, detail::Input, Channel, detail::Output>,
                         const IMultiImage*, Channel, detail::Output> {
    static constexpr const char* kernel_name = "ChannelExtractKernel";
    static detail::Prepared prepare(const ITensorInfo* input, Channel channel, const ITensorInfo* output);
    static detail::Prepared prepare(const IMultiImage* input, Channel channel, const ITensorInfo* output);
};

/// Takes R, G, B, A or Y, U, V in that order, whatever the output's format; planes that it lacks are null. An output
/// without a format gets one channel for each of 2 to 4 planes, of any type. With several planes, the window is the
/// first one's; IYUV and YUV444 cannot be split. NHWC planes (1,W,H) give (C,W,H), unless the output has several
/// channels already.
struct ChannelCombineKernel
    : detail::AlsoTaking<ChannelCombineKernel,
                         detail::KernelTaking<ChannelCombineKernel, detail::Input, detail::Input, detail::Input,
                                              detail::Input, detail::Output>,
                         detail::Input, detail::Input, detail::Input, IMultiImage*> {
    static constexpr const char* kernel_name = "ChannelCombineKernel";
    static detail::Prepared prepare(const ITensorInfo* plane0, const ITensorInfo* plane1, const ITensorInfo* plane2,
                                    const ITensorInfo* plane3, const ITensorInfo* output);
    static detail::Prepared prepare(const ITensorInfo* plane0, const ITensorInfo* plane1, const ITensorInfo* plane2,
                                    const IMultiImage* output);
};

} // namespace weft
