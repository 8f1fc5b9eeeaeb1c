#pragma once

#include <weft/core/border.hpp>
#include <weft/core/geometry.hpp>
#include <weft/core/view.hpp>

#include <span>

// What feature detectors take and give, in both layers. Conventions and defaults are OpenCV's.
namespace weft {

/// The centre of pixel (x, y) is at (x, y).
struct FeaturePoint {
    float x = 0;
    float y = 0;
    float score = 0;

    bool operator==(const FeaturePoint&) const = default;
};

/// How much of a list was written.
struct Listed {
    std::size_t count = 0;
    /// The list is full, and more were found.
    bool has_more = false;

    bool operator==(const Listed&) const = default;
};

enum class GradientNorm {
    l1, ///< |gx| + |gy|.
    l2, ///< The length. At gradient size 7 it is rounded to a whole number.
};

/// An edge is a ridge of the unscaled Sobel gradient that is above `low` everywhere, and above `high` somewhere.
struct CannyOptions {
    double low;
    double high;
    /// 3, 5 or 7.
    Index gradient_size = 3;
    GradientNorm norm = GradientNorm::l1;

    bool operator==(const CannyOptions&) const = default;
};

struct FastOptions {
    /// From 0 to 255. Nine pixels in a row on the ring of 16 must all be brighter, or all darker, by more than this.
    Index threshold = 10;
    /// Whether a corner must score above its eight neighbours.
    bool suppresses = true;
};

enum class CornerMeasure { smaller_eigenvalue, harris };

/// Of the sums of a block's products of gradients, which are scaled by 1 / (255 × 2^(gradient_size - 1) × block_size).
struct CornerScoring {
    CornerMeasure measure = CornerMeasure::smaller_eigenvalue;
    /// From 1 to 31.
    Index block_size = 3;
    /// 3, 5 or 7.
    Index gradient_size = 3;
    /// Harris's k.
    float sensitivity = 0.04F;
    /// For the image, and again for its gradients, whose constant is 0.
    Border border = BorderMode::REFLECT_101;

    bool operator==(const CornerScoring&) const = default;
};

/// A peak is no lower than its eight neighbours, and is not on the image's outermost pixels.
struct PeakSelection {
    /// It is above this share, from 0 to 1, of the best score.
    double quality = 0.01;
    /// It is no nearer than this to a stronger one that was listed.
    double min_distance = 0;
    /// It is above this too, which is 0 or more.
    double threshold = 0;
    /// If given, it has the image's size and is borrowed. Peaks where it is 0 are left out, also from the best score.
    View<const std::uint8_t, 2> mask{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

/// What a block's K values v are divided by.
enum class HogNorm {
    l2,     ///< sqrt(sum of v²) + 0.1 K.
    l2_hys, ///< That, and once they have been clipped, sqrt(sum of v²) + 0.001.
    l1,     ///< sum of v + 0.1 K.
};

/// Sizes are in pixels, up to 1024, and a block is whole cells.
struct HogOptions {
    ImageSize cell{8, 8};
    ImageSize block{16, 16};
    ImageSize stride{8, 8};
    /// Up to 256.
    Index bins = 9;
    /// Whether the bins cover a whole turn, or half of one.
    bool is_signed = false;
    /// Whether gradients are those of the pixels' square roots.
    bool corrects_gamma = true;
    HogNorm norm = HogNorm::l2_hys;
    float clip = 0.2F;

    /// The values of a block, for options that are valid.
    constexpr Index block_length() const { return block.width / cell.width * (block.height / cell.height) * bins; }
    /// The blocks that fit an image.
    constexpr ImageSize blocks_in(ImageSize image) const {
        return {image.width < block.width ? 0 : (image.width - block.width) / stride.width + 1,
                image.height < block.height ? 0 : (image.height - block.height) / stride.height + 1};
    }

    bool operator==(const HogOptions&) const = default;
};

/// A linear classifier of windows. It borrows its weights.
struct HogModel {
    /// One for each value of a window's blocks, which go down each column in turn, and then any bias.
    std::span<const float> weights;
    /// A block and a whole number of strides.
    ImageSize window{64, 128};
    /// Between windows: a whole number of strides.
    ImageSize step{8, 8};
    HogOptions options{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

/// Where a point went.
struct Track {
    float x = 0;
    float y = 0;
    /// The mean absolute difference of the two windows' pixels, or 0 if it is lost.
    float error = 0;
    bool is_found = false;

    bool operator==(const Track&) const = default;
};

struct FlowOptions {
    /// Sides from 3 to 255.
    ImageSize window{21, 21};
    /// On each level, from 1 to 1000.
    Index most_iterations = 30;
    /// A level ends at a step that is no longer.
    double least_step = 0.01;
    /// A window is too flat to follow if its gradients' smaller eigenvalue, for each pixel, is less.
    double least_eigenvalue = 1e-4;
    /// Whether the search starts where the tracks are before the call, and not at the points.
    bool starts_from_tracks = false;
};

namespace detail {

/// Where OpenCV and ACL disagree.
enum class Convention { opencv, acl };

/// Floats hold every coordinate.
inline constexpr Index longest_feature_side = Index{1} << 24;

constexpr bool lies_within(double value, double least, double most = std::numeric_limits<double>::max()) {
    return value >= least && value <= most;
}

constexpr bool has_sides_between(ImageSize size, Index least, Index most) {
    return std::min(size.width, size.height) >= least && std::max(size.width, size.height) <= most;
}

constexpr Fault check_feature_image(ImageSize size) {
    return has_sides_between(size, 0, longest_feature_side)
               ? Fault{}
               : Fault{"the image is {} by {}; wanted sides of at most 2^24", {size.width, size.height}};
}

constexpr Fault check_gradient_size(Index size) {
    return size == 3 || size == 5 || size == 7 ? Fault{} : Fault{"the gradient size is {}; wanted 3, 5 or 7", {size}};
}

} // namespace detail
} // namespace weft
