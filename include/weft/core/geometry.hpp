#pragma once

#include <weft/core/fault.hpp>

// Sizes, places and ways to sample, for both layers. y grows downwards.
namespace weft {

/// In pixels.
struct ImageSize {
    constexpr ImageSize() = default;
    constexpr ImageSize(std::integral auto columns, std::integral auto rows)
        : width(static_cast<Index>(columns)), height(static_cast<Index>(rows)) {}

    friend constexpr bool operator==(const ImageSize&, const ImageSize&) = default;

    Index width = 0;
    Index height = 0;
};

/// Whole pixels, from (x, y) on.
struct ImageRegion {
    Index x = 0;
    Index y = 0;
    Index width = 0;
    Index height = 0;

    constexpr ImageSize size() const { return {width, height}; }
    friend constexpr bool operator==(const ImageRegion&, const ImageRegion&) = default;
};

struct ImagePoint {
    double x = 0;
    double y = 0;

    friend constexpr bool operator==(const ImagePoint&, const ImagePoint&) = default;
};

/// A box by its edges, as detectors give it. Pixel (x, y) covers x to x + 1 and y to y + 1.
struct ImageBox {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    friend constexpr bool operator==(const ImageBox&, const ImageBox&) = default;
};

/// How a value between pixels is found. Warps and remap take the first two.
enum class Interpolation {
    nearest,
    linear,
    /// Keys' cubic with a = -0.75, as in OpenCV and PyTorch.
    cubic,
    /// The mean of what an output pixel covers, weighted by overlap.
    area,
    /// Pillow's and torchvision's filters, which widen as an image shrinks. The cubic has a = -0.5.
    antialiased_linear,
    antialiased_cubic,
};

/// ACL's names for three of those.
enum class InterpolationPolicy { NEAREST_NEIGHBOR, BILINEAR, AREA };

namespace detail {

/// Products of two such sides, and small multiples of those, fit an Index.
inline constexpr Index longest_side = Index{1} << 30;

/// For a size that is asked for.
constexpr Fault check_size(ImageSize size) {
    return std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > longest_side
               ? Fault{"the size is {} by {}; wanted sides from 1 to 2^30", {size.width, size.height}}
               : Fault{};
}

/// For an image that is sampled.
constexpr Fault check_sampled(ImageSize size) {
    return check_size(size) ? Fault{"the image is {} by {}; wanted sides from 1 to 2^30", {size.width, size.height}}
                            : Fault{};
}

} // namespace detail
} // namespace weft
