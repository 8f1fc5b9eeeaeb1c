#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/detection_info.hpp>

// These take a batch of images, NCHW or NHWC, of floats or of codes that stand for real values. The output has their
// type and layout, with a region for each of the batch, and may have a quantisation of its own.
//
// `regions` is (5, count) of an image's number and x1 y1 x2 y2, or (4, count) of the first image. They are floats, U16,
// or codes with an offset of 0, whose first is the number itself. A run refuses a region of no image, or with a corner
// that is NaN or beyond 2^30 pixels. ACL's info gives ACL's conventions.
namespace weft {

/// The mean or the maximum of each bin's linear samples. One that lies over a pixel outside the image is 0.
struct RoiAlignKernel
    : detail::AlsoTaking<
          RoiAlignKernel,
          detail::KernelTaking<RoiAlignKernel, detail::Input, detail::Input, detail::Output, RoiAlignOptions>,
          detail::Input, detail::Input, detail::Output, ROIPoolingLayerInfo> {
    static constexpr const char* kernel_name = "RoiAlignKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                    const RoiAlignOptions& options);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                    const ROIPoolingLayerInfo& info);
};

/// The maximum of each bin's pixels, in which NaN wins, or 0 if it has none.
struct RoiPoolKernel
    : detail::AlsoTaking<
          RoiPoolKernel,
          detail::KernelTaking<RoiPoolKernel, detail::Input, detail::Input, detail::Output, RoiPoolOptions>,
          detail::Input, detail::Input, detail::Output, ROIPoolingLayerInfo> {
    static constexpr const char* kernel_name = "RoiPoolKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                    const RoiPoolOptions& options);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* regions, const ITensorInfo* output,
                                    const ROIPoolingLayerInfo& info);
};

} // namespace weft
