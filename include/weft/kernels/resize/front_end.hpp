#pragma once

#include <weft/core/colour.hpp>
#include <weft/core/letterbox.hpp>
#include <weft/kernels/kernel_taking.hpp>

#include <optional>

namespace weft {

struct FrontEndOptions {
    constexpr explicit FrontEndOptions(Interpolation how, std::optional<YuvMatrix> yuv = std::nullopt)
        : interpolation(how), matrix(yuv) {}

    /// Where the frame lies in an output of `size`, and the way back for what a network finds there.
    constexpr Letterbox placement(ImageSize frame, ImageSize size) const {
        const ImageRegion region = crop.value_or(ImageRegion{0, 0, frame.width, frame.height});
        return margin ? Letterbox::of_region(region, size) : Letterbox::stretched(region, size);
    }

    Interpolation interpolation;
    /// A YUV frame needs one.
    std::optional<YuvMatrix> matrix;
    /// A region inside the frame, if not all of it.
    std::optional<ImageRegion> crop;
    /// If set, the image keeps its proportions, inside margins of this level.
    std::optional<std::uint8_t> margin;
    /// That of an RGB888 or RGBA8888 frame, and that of the output. Only the places of red and blue count.
    ChannelOrder frame_order = ChannelOrder::rgb;
    ChannelOrder order = ChannelOrder::rgb;
    /// Channel c of the output is (level - mean[c]) * scale[c], for levels from 0 to 255.
    std::array<float, 3> mean{0, 0, 0};
    std::array<float, 3> scale{1, 1, 1};
};

/// A camera's frame to a network's input, in one pass: crop, colour, resize or letterbox, channel order, mean and
/// scale. It gives the bits of those separate steps.
///
/// The frame is a MultiImage, or a tensor of grey, RGB888, RGBA8888 or packed YUV, which may be a batch. The output has
/// its shape and type: F32, F16, QASYMM8 or QASYMM8_SIGNED, with three channels, or one for grey. Those are planes
/// (W,H,C,N), or interleaved if it has the NHWC layout (C,W,H,N) or channels in its elements.
struct FrontEndKernel
    : detail::AlsoTaking<FrontEndKernel,
                         detail::KernelTaking<FrontEndKernel, detail::Input, detail::Output, FrontEndOptions>,
                         const IMultiImage*, detail::Output, FrontEndOptions> {
    static constexpr const char* kernel_name = "FrontEndKernel";
    static detail::Prepared prepare(const ITensorInfo* frame, const ITensorInfo* output,
                                    const FrontEndOptions& options);
    static detail::Prepared prepare(const IMultiImage* frame, const ITensorInfo* output,
                                    const FrontEndOptions& options);
};

} // namespace weft
