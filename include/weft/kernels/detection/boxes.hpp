#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/detection_info.hpp>

// These take floats, or codes of 8 or 16 bits that stand for real values, and compute in F32. The window has one step
// on the axes that hold a box.
namespace weft {

/// The corners of boxes that have been moved by their deltas. The output has the boxes' type and, unless it has its
/// own, their quantisation.
struct BoxTransformKernel
    : detail::AlsoTaking<
          BoxTransformKernel,
          detail::KernelTaking<BoxTransformKernel, detail::Input, detail::Output, detail::Input, BoxCoding>,
          detail::Input, detail::Output, detail::Input, BoundingBoxTransformInfo> {
    static constexpr const char* kernel_name = "BoxTransformKernel";
    /// `deltas` and the output are (4 classes, count, batch...), and `boxes` is (4, count), or has the batch too.
    static detail::Prepared prepare(const ITensorInfo* boxes, const ITensorInfo* output, const ITensorInfo* deltas,
                                    const BoxCoding& coding);
    /// ACL's form: the boxes are inclusive corners, and the results are clamped to the image.
    static detail::Prepared prepare(const ITensorInfo* boxes, const ITensorInfo* output, const ITensorInfo* deltas,
                                    const BoundingBoxTransformInfo& info);
};

/// The corners of one cell's boxes, (4, count), at every cell of a grid, row by row: (4, count width height).
struct AnchorsKernel
    : detail::AlsoTaking<AnchorsKernel, detail::KernelTaking<AnchorsKernel, detail::Input, detail::Output, AnchorGrid>,
                         detail::Input, detail::Output, ComputeAnchorsInfo> {
    static constexpr const char* kernel_name = "AnchorsKernel";
    static detail::Prepared prepare(const ITensorInfo* cell, const ITensorInfo* output, const AnchorGrid& grid);
    static detail::Prepared prepare(const ITensorInfo* cell, const ITensorInfo* output, const ComputeAnchorsInfo& info);
};

/// SSD's priors, as `prior_cell` makes them, at each pixel of `map`. The output is F32 (4 boxes, 2): their corners over
/// the size of `image`, and then their variances. Of both inputs it takes only the width and the height.
struct PriorBoxKernel
    : detail::KernelTaking<PriorBoxKernel, detail::Input, detail::Input, detail::Output, PriorBoxLayerInfo> {
    static constexpr const char* kernel_name = "PriorBoxKernel";
    static detail::Prepared prepare(const ITensorInfo* map, const ITensorInfo* image, const ITensorInfo* output,
                                    const PriorBoxLayerInfo& info);
};

} // namespace weft
