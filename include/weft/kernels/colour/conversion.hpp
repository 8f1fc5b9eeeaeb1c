#pragma once

#include <weft/core/colour.hpp>
#include <weft/kernels/kernel_taking.hpp>

// An image of bytes with no format counts as grey, RGB888 or RGBA8888 by its channels, which in one-channel NHWC lie
// along axis 0. Axes beyond the image's are a batch. An empty output shape is inferred.
namespace weft {
namespace detail {

template <class Kernel, class Base, class From>
using TakingColours = AlsoTaking<Kernel, AlsoTaking<Kernel, Base, From, Output, YuvMatrix, ChannelOrder>, From,
                                 IMultiImage*, YuvMatrix, ChannelOrder>;

} // namespace detail

/// Converts RGB888 and RGBA8888 to and from each other, grey (U8) and every YUV format; and YUV other than YUV444 to
/// any other with several planes. The output must have its format. Grey has the matrix's weights, in full range.
///
/// `order` is that of the RGB888 or RGBA8888 side, where rgb and bgr serve both; if both sides are such, bgr exchanges
/// red and blue. For a YUV output, the window counts the blocks of pixels that share a U and a V.
struct ColorConvertKernel
    : detail::TakingColours<
          ColorConvertKernel,
          detail::TakingColours<ColorConvertKernel, detail::NoForms<ColorConvertKernel>, detail::Input>,
          const IMultiImage*> {
    static constexpr const char* kernel_name = "ColorConvertKernel";

    /// Each side is an ITensorInfo or an IMultiImage.
    template <class From, class To>
    static detail::Prepared prepare(const From* input, const To* output, YuvMatrix matrix = YuvMatrix::bt709_full,
                                    ChannelOrder order = ChannelOrder::rgb);
};

/// Bilinear demosaicing of one channel of U8 or U16, at least 2 by 2, into the order's three or four.
struct DemosaicKernel
    : detail::KernelTaking<DemosaicKernel, detail::Input, detail::Output, BayerPattern, ChannelOrder> {
    static constexpr const char* kernel_name = "DemosaicKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, BayerPattern pattern,
                                    ChannelOrder order = ChannelOrder::rgb);
};

} // namespace weft
