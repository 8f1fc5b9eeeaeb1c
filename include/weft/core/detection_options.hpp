#pragma once

#include <weft/core/geometry.hpp>

#include <optional>
#include <span>
#include <vector>

// What the steps of a detector take and give, in both layers.
namespace weft {

enum class TopOrder { largest, smallest };

/// A box's four numbers. Only the region layers tell x from y.
enum class BoxFormat {
    corners,           ///< x1 y1 x2 y2. A box whose far corner is not beyond the near one has no area.
    any_corners,       ///< The ends of either diagonal, as in ONNX.
    centre_and_size,   ///< x y width height.
    inclusive_corners, ///< x1 y1 x2 y2, where the far pixel is in the box: the width is x2 - x1 + 1.
};

using BoxNumbers = std::array<float, 4>;

/// What a kept box multiplies the scores of the others by.
enum class Softening {
    none,     ///< Nothing: it drops those above the IoU threshold.
    linear,   ///< 1 - IoU, above the threshold.
    gaussian, ///< exp(-IoU^2 / sigma).
    step,     ///< 0, above the threshold.
};

/// Within an image. Of equal scores the lower box comes first, and then the lower class.
enum class DetectionOrder { by_score, by_class };

struct SuppressionOptions {
    /// From 0 to 1. A box is dropped if its intersection over union with a kept one is above it.
    float iou_threshold = 0.5F;
    /// Candidates score above it. NaN never is one.
    std::optional<float> score_threshold = std::nullopt;
    Index most_per_class = detail::too_large;
    /// The best, over all classes.
    Index most_per_image = detail::too_large;
    /// With 0, each class is suppressed by itself. Otherwise the boxes compete as one class, each with its best score,
    /// and so many of each survivor's best classes are listed together.
    Index classes_per_box = 0;
    BoxFormat format = BoxFormat::corners;
    DetectionOrder order = DetectionOrder::by_score;
    Softening softening = Softening::none;
    float sigma = 0.5F;
    /// With softening, a box is dropped once its score is below this.
    float least_soft_score = 0.001F;
};

struct Detection {
    std::int32_t image = 0;
    std::int32_t label = 0;
    /// The box's number.
    std::int32_t index = 0;
    float score = 0;
    /// As it was given.
    BoxNumbers box{};

    friend constexpr bool operator==(const Detection&, const Detection&) = default;
};

/// How deltas dx, dy, dw and dh move a box: its centre by dx times its width, and its width to exp(dw) times that.
struct BoxCoding {
    /// Of the boxes that are moved. Results are corners, and inclusive if these are.
    BoxFormat format = BoxFormat::corners;
    /// Each delta is first divided by its weight.
    BoxNumbers weights{1, 1, 1, 1};
    /// The most that dw and dh then count as.
    float largest_growth = std::numeric_limits<float>::infinity();
    /// If set, corners are clamped from 0 to this.
    std::optional<ImagePoint> far_corner = std::nullopt;

    friend constexpr bool operator==(const BoxCoding&, const BoxCoding&) = default;
};

/// Cell (x, y) lies at ((x, y) + offset) times the step.
struct AnchorGrid {
    ImageSize cells;
    ImagePoint step;
    float offset = 0;
    /// Corners are divided by it.
    ImagePoint unit{1, 1};
    /// Whether they are then clamped from 0 to 1.
    bool clips = false;

    friend constexpr bool operator==(const AnchorGrid&, const AnchorGrid&) = default;
};

struct RoiAlignOptions {
    /// In bins.
    ImageSize size;
    /// The image's pixels in a unit of the regions.
    float scale = 1;
    /// Along each side of a bin, up to 1024. With 0, its length in pixels, rounded up.
    Index samples = 0;
    /// Whether pixel j covers j to j + 1, as with torchvision's `aligned`. Otherwise it lies at j, and a region's sides
    /// are at least 1.
    bool half_pixel = true;
    /// Of the samples, in place of their mean.
    bool takes_maximum = false;

    friend constexpr bool operator==(const RoiAlignOptions&, const RoiAlignOptions&) = default;
};

struct RoiPoolOptions {
    ImageSize size;
    float scale = 1;
    /// Whether a region has its far pixel and a bin each that it touches, as in torchvision and ONNX. Otherwise bins
    /// share no pixel, as in ACL.
    bool bins_overlap = true;

    friend constexpr bool operator==(const RoiPoolOptions&, const RoiPoolOptions&) = default;
};

/// SSD's prior boxes of one cell, as corners around 0. For each size: its square; the square between it and its larger
/// size, if it has one; and a box of its area for each ratio of width to height but 1.
inline std::vector<BoxNumbers> prior_cell(std::span<const float> sizes, std::span<const float> larger_sizes,
                                          std::span<const float> ratios) {
    std::vector<BoxNumbers> cell;
    const auto add = [&](float width, float height) {
        cell.push_back({-width / 2, -height / 2, width / 2, height / 2});
    };
    for (std::size_t k = 0; k < sizes.size(); ++k) {
        add(sizes[k], sizes[k]);
        if (k < larger_sizes.size()) {
            const float between = std::sqrt(sizes[k] * larger_sizes[k]);
            add(between, between);
        }
        for (const float ratio : ratios) {
            if (ratio != 1) {
                add(sizes[k] * std::sqrt(ratio), sizes[k] / std::sqrt(ratio));
            }
        }
    }
    return cell;
}

namespace detail {

constexpr Fault check_format(BoxFormat format) {
    return check_choice(format, BoxFormat::inclusive_corners, "the format is {}; wanted one of BoxFormat's names");
}

} // namespace detail
} // namespace weft
