#pragma once

#include <weft/core/geometry.hpp>

namespace weft {

/// Where a region of a frame lies in a resized image, and the way back. Points are measured like an ImageBox's edges.
class Letterbox {
public:
    /// The frame keeps its proportions, to the nearest pixel and at least one, and is centred; an odd margin's extra
    /// pixel goes right or below. Sizes that `letterbox` would refuse give an empty inner().
    constexpr Letterbox(ImageSize frame, ImageSize size) : region_{0, 0, frame.width, frame.height} {
        if (detail::check_size(frame) || detail::check_size(size)) {
            return;
        }
        const auto scaled = [](Index side, Index to, Index from) {
            return std::max<Index>((2 * side * to + from) / (2 * from), 1);
        };
        const ImageSize inner = frame.width * size.height >= frame.height * size.width
                                    ? ImageSize(size.width, scaled(frame.height, size.width, frame.width))
                                    : ImageSize(scaled(frame.width, size.height, frame.height), size.height);
        inner_ = {(size.width - inner.width) / 2, (size.height - inner.height) / 2, inner.width, inner.height};
    }

    /// For a region that was cut from the frame first.
    static constexpr Letterbox of_region(ImageRegion region, ImageSize size) {
        Letterbox cut(region.size(), size);
        cut.region_ = region;
        return cut;
    }

    /// For a region that fills all of `size`.
    static constexpr Letterbox stretched(ImageRegion region, ImageSize size) {
        Letterbox filled = of_region(region, size);
        filled.inner_ = {0, 0, size.width, size.height};
        return filled;
    }

    /// The part of the resized image that is no margin.
    constexpr ImageRegion inner() const { return inner_; }

    /// A point in a margin falls outside the region.
    constexpr ImagePoint to_frame(ImagePoint point) const { return moved(point, inner_, region_); }
    constexpr ImagePoint from_frame(ImagePoint point) const { return moved(point, region_, inner_); }

    /// Cut to the region.
    constexpr ImageBox box_to_frame(ImageBox box) const {
        const auto inside = [&](double x, double y) {
            const ImagePoint point = to_frame({x, y});
            return ImagePoint{clamped(point.x, region_.x, region_.width), clamped(point.y, region_.y, region_.height)};
        };
        const ImagePoint first = inside(box.left, box.top);
        const ImagePoint last = inside(box.right, box.bottom);
        return {first.x, first.y, last.x, last.y};
    }

private:
    static constexpr ImagePoint moved(ImagePoint point, ImageRegion from, ImageRegion to) {
        const auto along = [](double at, Index start, Index length, Index new_start, Index new_length) {
            return (at - static_cast<double>(start)) * static_cast<double>(new_length) / static_cast<double>(length) +
                   static_cast<double>(new_start);
        };
        return {along(point.x, from.x, from.width, to.x, to.width),
                along(point.y, from.y, from.height, to.y, to.height)};
    }

    static constexpr double clamped(double at, Index start, Index length) {
        const auto first = static_cast<double>(start);
        return std::max(std::min(at, first + static_cast<double>(length)), first);
    }

    ImageRegion region_;
    ImageRegion inner_;
};

} // namespace weft
