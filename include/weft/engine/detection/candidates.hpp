#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/engine/detection/keys.hpp>

// What suppression is given, and the checks on that.
namespace weft::detail {

/// Floats, with any strides.
struct Candidates {
    /// {4, count, classes, images}, of which the last two may broadcast.
    TensorArray boxes;
    /// {count, classes, images}.
    TensorArray scores;
    /// For one class: s32 {count, 1, images}, by which boxes compete. Without an address, none.
    TensorArray labels{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.

    /// From boxes {4, count, images}.
    static Candidates sharing_boxes(TensorArray boxes, const TensorArray& scores, const TensorArray& labels = {}) {
        std::swap(boxes.extents[2], boxes.extents[3]);
        std::swap(boxes.strides[2], boxes.strides[3]);
        return {boxes, scores, labels};
    }
};

inline Fault check_suppression(const SuppressionOptions& options) {
    const bool is_soft = options.softening != Softening::none;
    if (std::isnan(options.iou_threshold) || options.iou_threshold < 0 || options.iou_threshold > 1) {
        return {"the IoU threshold is {real}; wanted 0 to 1", {real(options.iou_threshold)}};
    }
    if (std::isnan(options.score_threshold.value_or(0))) {
        return {"the score threshold is NaN; wanted a number"};
    }
    if (const Index least = std::min({options.most_per_class, options.most_per_image, options.classes_per_box});
        least < 0) {
        return {"a limit is {}; wanted 0 or more", {least}};
    }
    if (options.softening < Softening::none || options.softening > Softening::step ||
        (options.order != DetectionOrder::by_score && options.order != DetectionOrder::by_class)) {
        return {"the softening is {} and the order {}; wanted names of Softening and DetectionOrder",
                {static_cast<Index>(options.softening), static_cast<Index>(options.order)}};
    }
    if (const bool can_soften = options.sigma > 0 && options.least_soft_score >= 0; is_soft && !can_soften) {
        return {"sigma is {real} and the least soft score {real}; wanted the first above 0, and the second not below",
                {real(options.sigma), real(options.least_soft_score)}};
    }
    return is_soft && options.classes_per_box > 1
               ? Fault{"there are {} classes per box, with softening; wanted at most 1", {options.classes_per_box}}
               : check_format(options.format);
}

/// For boxes {4, count, images}. Without labels, those are null.
inline Status check_candidates(const TensorExtents& boxes, const TensorExtents& scores, const TensorExtents* labels,
                               const SuppressionOptions& options) {
    const auto stated = [](const TensorExtents& extents) {
        std::span<const Index> axes(extents);
        while (axes.size() > 1 && axes.back() == 1) {
            axes = axes.first(axes.size() - 1);
        }
        return axes;
    };
    if (stated(scores).size() > 3 || stated(boxes).size() > 3 || boxes[0] != 4 || boxes[1] != scores[0] ||
        (boxes[2] != scores[2] && boxes[2] != 1)) {
        return failure("the boxes have shape ", stated(boxes), " and the scores ", stated(scores),
                       "; wanted (4, count, images) and (count, classes, images)");
    }
    if (labels != nullptr && (*labels != scores || scores[1] != 1 || options.classes_per_box != 0)) {
        return failure("the labels have shape ", stated(*labels), " and the scores ", stated(scores),
                       "; wanted both (count, 1, images), and no classes per box");
    }
    const Fault fault = check_key_count(std::max({scores[0], scores[1], scores[2]}));
    return fault || check_suppression(options) ? failure(fault ? fault : check_suppression(options)) : Status();
}

} // namespace weft::detail
