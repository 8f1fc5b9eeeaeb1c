#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/detection_info.hpp>

// Non-maximum suppression. Boxes and scores are floats, or codes of 8 or 16 bits that stand for real values. Of equal
// scores the lower index comes first. None of these can be split.
namespace weft {

/// Counts the survivors into `found`, and lists as many as `kept` holds, image by image. `boxes` is (4, count, images)
/// and `scores` (count, classes, images). With one class, `labels` may be S32 of the scores' shape, and only boxes of
/// one label then compete.
struct NonMaxSuppressionKernel
    : detail::KernelTaking<NonMaxSuppressionKernel, detail::Input, detail::Input, std::span<Detection>, std::size_t*,
                           SuppressionOptions, detail::Input> {
    static constexpr const char* kernel_name = "NonMaxSuppressionKernel";
    static detail::Prepared prepare(const ITensorInfo* boxes, const ITensorInfo* scores, std::span<Detection> kept,
                                    std::size_t* found, const SuppressionOptions& options,
                                    const ITensorInfo* labels = nullptr);
};

/// ACL's form for one class: the S32 indices of up to `most` survivors, and then -1. Boxes are corners, and candidates
/// score at least the threshold. `indices` has at least `most` elements.
struct NonMaxIndicesKernel
    : detail::KernelTaking<NonMaxIndicesKernel, detail::Input, detail::Input, detail::Output, unsigned, float, float> {
    static constexpr const char* kernel_name = "NonMaxIndicesKernel";
    static detail::Prepared prepare(const ITensorInfo* boxes, const ITensorInfo* scores, const ITensorInfo* indices,
                                    unsigned most, float score_threshold, float iou_threshold);
};

/// Faster R-CNN's last step. `scores` is (classes, count), whose first class is the background unless it is the only
/// one. `boxes` is (4 classes, count) of inclusive corners. `splits`, or null for one image, has each image's rows.
///
/// It lists scores (R), boxes (4, R), classes (R) and the input's rows `keeps` (R), by image, class and falling score,
/// and leaves the rest of them. A run refuses more results than R; outputs without a shape get room for any. It counts
/// each image's into `splits_out`, and each class's into `keeps_size`, U32 (classes images).
struct BoxWithNonMaxLimitKernel
    : detail::KernelTaking<BoxWithNonMaxLimitKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                           detail::Output, detail::Output, detail::Output, detail::Output, detail::Output,
                           BoxNMSLimitInfo> {
    static constexpr const char* kernel_name = "BoxWithNonMaxLimitKernel";
    static detail::Prepared prepare(const ITensorInfo* scores, const ITensorInfo* boxes, const ITensorInfo* splits,
                                    const ITensorInfo* scores_out, const ITensorInfo* boxes_out,
                                    const ITensorInfo* classes, const ITensorInfo* splits_out = nullptr,
                                    const ITensorInfo* keeps = nullptr, const ITensorInfo* keeps_size = nullptr,
                                    const BoxNMSLimitInfo& info = {});
};

/// SSD's last step, as TFLite has it. `deltas` is (4, count) of dy dx dh dw, `anchors` (4, count) of centres and sizes,
/// y first, and `scores` (1 + classes, count), with the background first.
///
/// It gives F32 boxes (4, R) of y1 x1 y2 x2, classes (R) from 0, scores (R) and their count (1), where R is the most
/// detections times the classes of each. The rest of them is 0.
struct DetectionPostProcessKernel
    : detail::KernelTaking<DetectionPostProcessKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                           detail::Output, detail::Output, detail::Output, DetectionPostProcessLayerInfo> {
    static constexpr const char* kernel_name = "DetectionPostProcessKernel";
    static detail::Prepared prepare(const ITensorInfo* deltas, const ITensorInfo* scores, const ITensorInfo* anchors,
                                    const ITensorInfo* boxes_out, const ITensorInfo* classes,
                                    const ITensorInfo* scores_out, const ITensorInfo* count,
                                    const DetectionPostProcessLayerInfo& info = {});
};

} // namespace weft
