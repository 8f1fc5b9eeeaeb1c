#pragma once

#include <weft/core/geometry.hpp>

#include <optional>

// Where a resize takes its pixels from.
namespace weft {

/// Where output pixel i of m lies among n input pixels. `area` always takes the first.
enum class Alignment {
    centres,  ///< At (i + 1/2) n / m - 1/2, so the images' outer edges meet. ONNX's half_pixel.
    top_left, ///< At i n / m, which `nearest` rounds down. ONNX's asymmetric, and OpenCV's INTER_NEAREST.
    corners,  ///< At i (n - 1) / (m - 1), so the first and last pixels meet. PyTorch's align_corners.
};

/// The pixel that `nearest` takes for a position between two.
enum class NearestPixel { half_up, half_down, down, up };

/// An Alignment, and the finer choices that ONNX and Pillow offer.
struct SamplingOptions {
    Alignment alignment = Alignment::centres;
    /// The part of the image that the result covers, in place of all. Filters still read the pixels around it. It is
    /// not for `area`.
    std::optional<ImageBox> region = std::nullopt;
    /// In place of the alignment's: `down` for top_left, and otherwise `half_up`.
    std::optional<NearestPixel> nearest = std::nullopt;
    /// Keys' a, from -1 to 0, in place of the interpolation's.
    std::optional<double> cubic_coefficient = std::nullopt;
    /// Whether a filter leaves out what lies beyond the image, as the antialiased ones do. Otherwise edges repeat.
    bool excludes_outside = false;

    friend constexpr bool operator==(const SamplingOptions&, const SamplingOptions&) = default;
};

namespace detail {

constexpr Fault check_sampling(Interpolation interpolation, Alignment alignment) {
    if (interpolation < Interpolation::nearest || interpolation > Interpolation::antialiased_cubic) {
        return {"the interpolation is {}; wanted one of Interpolation's names", {static_cast<Index>(interpolation)}};
    }
    return check_choice(alignment, Alignment::corners, "the alignment is {}; wanted centres, top_left or corners");
}

constexpr Fault check_sampling(Interpolation interpolation, const SamplingOptions& options, ImageSize image) {
    const ImageBox region = options.region.value_or(ImageBox());
    for (const auto& [start, end, side] : {std::array{region.left, region.right, static_cast<double>(image.width)},
                                           std::array{region.top, region.bottom, static_cast<double>(image.height)}}) {
        const bool has_length = options.alignment == Alignment::corners ? start + 1 <= end : start < end;
        if (const bool is_inside = start >= 0 && end <= side; options.region && (!has_length || !is_inside)) {
            return {
                "the region goes from {real} to {real}; wanted a part of the image's {real} pixels, and with corners "
                "at least one",
                {real(start), real(end), real(side)}};
        }
    }
    if (options.region && interpolation == Interpolation::area) {
        return {"there is a region, with area; wanted another interpolation, or a crop"};
    }
    if (const NearestPixel pixel = options.nearest.value_or(NearestPixel::up);
        pixel < NearestPixel::half_up || pixel > NearestPixel::up) {
        return {"the nearest pixel is {}; wanted one of NearestPixel's names", {static_cast<Index>(pixel)}};
    }
    const double a = options.cubic_coefficient.value_or(0);
    return a >= -1 && a <= 0 ? check_sampling(interpolation, options.alignment)
                             : Fault{"the cubic coefficient is {real}; wanted -1 to 0", {real(a)}};
}

} // namespace detail
} // namespace weft
