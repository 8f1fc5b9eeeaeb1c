#pragma once

#include <weft/engine/features/flow.hpp>
#include <weft/engine/features/typed.hpp>
#include <weft/ops/resize/pyramid.hpp>

#include <vector>

namespace weft::inline WEFT_ISA {

/// An image, and then each `pyramid_down` of the one before.
using PyramidLevels = std::span<const View<const std::uint8_t, 2>>;

/// Holds such levels, with a copy of the image. It moves and does not copy, and keeps its memory from frame to frame.
class ImagePyramid {
public:
    ImagePyramid() = default;
    ImagePyramid(ImagePyramid&&) = default;
    ImagePyramid& operator=(ImagePyramid&&) = default;
    ~ImagePyramid() = default;

    /// From 1 to 25 levels, of an image that is not one of its own. It takes an Executor and a Scratch. A bad size or
    /// count changes nothing; after any other refusal it has no levels.
    template <GreyImage A, detail::Resource... Options>
    [[nodiscard]] Status build(const A& image, ImageSize size, Index levels = 4, Options&&... options) {
        if (const detail::Fault fault = levels < 1 || levels > 25
                                            ? detail::Fault{"there are {} levels; wanted from 1 to 25", {levels}}
                                            : detail::check_feature_image(size)) {
            return detail::failure("ImagePyramid::build: ", fault);
        }
        const detail::Placement placement = detail::placement_of(options...);
        return placement.measured == nullptr ? fill(image, size, levels, options...)
                                             : ImagePyramid().fill(image, size, levels, options...);
    }

    /// The same for a view, which knows its size.
    template <class Pixel, detail::Resource... Options>
    [[nodiscard]] Status build(const View<Pixel, 2>& image, Index levels = 4, Options&&... options) {
        return build(image, {std::max<Index>(image.extent(0), 0), std::max<Index>(image.extent(1), 0)}, levels,
                     options...);
    }

    PyramidLevels levels() const { return levels_; }
    operator PyramidLevels() const { return levels_; }

private:
    template <class A, class... Options>
    Status fill(const A& image, ImageSize size, Index levels, Options&... options) {
        const auto size_at = [&](Index level) {
            return Extents<2>(detail::divide_rounding_up(size.width, Index{1} << level),
                              detail::divide_rounding_up(size.height, Index{1} << level));
        };
        Index bytes = 0;
        for (Index level = 0; level < levels; ++level) {
            bytes += size_at(level)[0] * size_at(level)[1];
        }
        levels_.clear();
        pixels_.resize(static_cast<std::size_t>(bytes));
        Status status;
        std::size_t* const measured = detail::placement_of(options...).measured;
        std::size_t most = 0;
        for (std::uint8_t* next = pixels_.data(); std::ssize(levels_) < levels && status;) {
            const View<std::uint8_t, 2> level(next, size_at(std::ssize(levels_)));
            if (levels_.empty()) {
                status = weft::assign(level, image, options...);
            } else if (bytes > 0) {
                status = weft::assign(level, weft::pyramid_down(levels_.back()), options...);
            }
            if (measured != nullptr) {
                *measured = most = std::max(most, *measured);
            }
            next += level.extent(0) * level.extent(1);
            levels_.emplace_back(level);
        }
        levels_.resize(status ? levels_.size() : 0);
        return status;
    }

    std::vector<std::uint8_t> pixels_;
    std::vector<View<const std::uint8_t, 2>> levels_;
};

/// Writes a track for each point: where Lucas and Kanade's method finds it in the second frame. One that starts or ends
/// outside the image, or whose window is too flat, is lost. It runs at once, and takes an Executor and a Scratch.
template <detail::Resource... Options>
[[nodiscard]] Status track_points(PyramidLevels before, PyramidLevels after, std::span<const FeaturePoint> points,
                                  std::span<Track> tracks, const FlowOptions& flow = {}, Options&&... options) {
    using namespace detail;
    for (const PyramidLevels pyramid : {before, after}) {
        for (const View<const std::uint8_t, 2>& level : pyramid) {
            if (const Status found = check_input(argument_of<engine_rank>(level)); !found) {
                return from_call("track_points", about("a level", level.fault(), found));
            }
        }
    }
    const auto images = [&](std::size_t k) {
        const auto image_in = [](const View<const std::uint8_t, 2>& level) {
            return FlowImage{{address_of(level), level.byte_strides()[0], level.byte_strides()[1]},
                             {level.extent(0), level.extent(1)}};
        };
        return FlowImages{image_in(before[k]), image_in(after[k])};
    };
    const auto sizes = [&](std::size_t k) { return std::array{images(k)[0].size, images(k)[1].size}; };
    Fault fault = FlowRules{flow}.check();
    fault = fault ? fault : check_tracks(points.size(), tracks.size());
    const Status status = fault ? failure(fault) : check_pyramids({before.size(), after.size()}, sizes, true);
    return from_call("track_points", status ? track_list(flow, before.size(), images, points, tracks,
                                                         feature_loops_here<FlowLoops>(), placement_of(options...))
                                            : status);
}

} // namespace weft::inline WEFT_ISA
