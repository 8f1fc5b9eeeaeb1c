#pragma once

#include "../../support/assigned.hpp"
#include "../checks.hpp"

#include <weft/features.hpp>

#include <deque>

namespace test::features {

/// A picture in a random layout.
struct Grey {
    Grey(Random& random, Plane given)
        : plane(std::move(given)), array(source_of<std::uint8_t>(random, {plane.width, plane.height})),
          view(array.view<const std::uint8_t, 2>()) {
        store(array, plane);
    }
    Grey(Random& random, const Indices& size) : Grey(random, any_picture(random, size[0], size[1])) {}

    Plane plane;
    Array array;
    weft::View<const std::uint8_t, 2> view;
};

inline weft::Listed value_of(const weft::Reduced<weft::Listed>& result) {
    REQUIRE(result.status.error_description() == "");
    return result.value;
}

template <class T, std::size_t Rank>
auto assigning(const Array& output, const Box& box, const auto& value) {
    return [&output, window = box.window(), value] {
        REQUIRE(weft::assign(output.view<T, Rank>(), value, window).error_description() == "");
    };
}

inline void check_edges_and_corners(Random& random) {
    const Grey image(random, any_size(random));
    const Indices& size = image.array.extents();
    const Box box = Box::random_part(random, size);
    const Array edges = source_of<std::uint8_t>(random, size);
    const weft::CannyOptions canny = any_canny(random);
    require_edges(edges, box, edges_of(image.plane, canny),
                  assigning<std::uint8_t, 2>(edges, box, weft::canny(image.view, canny)));

    const weft::FastOptions fast{random.between(0, 40), !random.one_in(3)};
    require_list(random, fast_corners_of(image.plane, fast), [&](std::span<FeaturePoint> points) {
        return value_of(weft::fast_corners(image.view, points, fast));
    });

    const Array scores = source_of<float>(random, size);
    const weft::CornerScoring scoring = any_scoring(random);
    const auto scored = weft::corner_scores(image.view, scoring);
    require_scores(scores, Box(size), corner_scores_of(image.plane, scoring),
                   assigning<float, 2>(scores, Box(size), scored));
    const weft::PeakSelection selection = any_selection(random);
    require_list(random, strongest_of(plane_in<float>(scores), selection), [&](std::span<FeaturePoint> points) {
        return value_of(random.one_in(2) ? weft::strongest_peaks(scored, points, selection)
                                         : weft::strongest_peaks(scores.view<const float, 2>(), points, selection));
    });
}

inline void check_hog(Random& random) {
    const weft::HogOptions options = any_hog(random);
    const Grey image(
        random, Indices{options.block.width + random.between(0, 70), options.block.height + random.between(0, 24)});
    const Blocks wanted(image.plane, options);
    const Array blocks = source_of<float>(random, wanted.extents);
    const Box box = Box::random_part(random, wanted.extents);
    require_blocks(blocks, box, wanted, assigning<float, 3>(blocks, box, weft::hog(image.view, options)));
    const AnyModel any(random, options);
    const std::pair found = any.windows_in(wanted);
    const auto detect = [&](std::span<FeaturePoint> points) {
        return value_of(weft::detect_windows(weft::hog(image.view, options), points, any.model, found.first));
    };
    require_list(random, found.second, detect, 1e-3);
}

inline void check_tracks(Random& random) {
    const FlowReference reference = any_flow(random);
    std::deque<Grey> images;
    std::array<std::vector<weft::View<const std::uint8_t, 2>>, 2> pyramids;
    for (std::size_t frame = 0; frame < 2; ++frame) {
        for (const Plane& level : reference.pyramids[frame]) {
            pyramids[frame].push_back(images.emplace_back(random, level).view);
        }
    }
    require_tracks(random, reference, [&](const Points& points, std::span<weft::Track> tracks) {
        Backwards executor;
        REQUIRE(weft::track_points(pyramids[0], pyramids[1], points, tracks, reference.options, executor)
                    .error_description() == "");
    });
}

} // namespace test::features
