#pragma once

#include "../support/seeds.hpp"
#include "flow_reference.hpp"
#include "hog_reference.hpp"

// Compares either layer's results with the references.
namespace test::features {

/// Requires run() to write a box of the output and no other byte, with errors that are no more than allowed.
template <class T>
void require_close(const Array& output, const Box& box,
                   const std::function<std::pair<double, double>(const Indices&)>& wanted_and_allowed,
                   const std::function<void()>& run) {
    CAPTURE(output.description());
    std::vector<std::byte> expected = output.snapshot();
    run();
    box.for_each([&](const Indices& at) {
        const auto [wanted, allowed] = wanted_and_allowed(at);
        if (const double found = output.get<T>(at); !(std::abs(found - wanted) <= allowed)) {
            FAIL("at ", at[0], ", ", at[1], " it is ", found, "; wanted ", wanted);
        }
        std::copy_n(output.address_of(at), output.element_size(), &expected[output.offset_of(at)]);
    });
    REQUIRE(bool(expected == output.snapshot()));
}

inline void require_edges(const Array& output, const Box& box, const Plane& wanted, const std::function<void()>& run) {
    require_close<std::uint8_t>(
        output, box, [&](const Indices& at) { return std::pair(wanted.at(at[0], at[1]), 0.0); }, run);
}

inline void require_scores(const Array& output, const Box& box, const std::array<Plane, 2>& wanted,
                           const std::function<void()>& run) {
    require_close<float>(
        output, box,
        [&](const Indices& at) { return std::pair(wanted[0].at(at[0], at[1]), 1e-6 * wanted[1].at(at[0], at[1])); },
        run);
}

inline constexpr double hog_error = 5e-5;

inline void require_blocks(const Array& output, const Box& box, const Blocks& wanted,
                           const std::function<void()>& run) {
    require_close<float>(output, box, [&](const Indices& at) { return std::pair(wanted[at], hog_error); }, run);
}

/// Too short, just right, or too long.
inline std::size_t any_capacity(Random& random, std::size_t found) {
    return random.pick<std::size_t>({0, found / 2, found, found + 3, found + 3});
}

inline void require_points(std::span<const FeaturePoint> found, const Points& wanted, double allowed) {
    for (std::size_t k = 0; k < found.size(); ++k) {
        CAPTURE(k);
        REQUIRE(found[k].x == wanted[k].x);
        REQUIRE(found[k].y == wanted[k].y);
        REQUIRE(std::abs(found[k].score - wanted[k].score) <= allowed);
    }
}

/// Requires list(points) to write the first of those that are wanted, and nothing after them.
inline void require_list(Random& random, const Points& wanted,
                         const std::function<weft::Listed(std::span<FeaturePoint>)>& list, double allowed = 0) {
    const FeaturePoint untouched{-1, -1, -1};
    Points points(any_capacity(random, wanted.size()), untouched);
    const weft::Listed listed = list(points);
    REQUIRE(listed.count == std::min(wanted.size(), points.size()));
    REQUIRE(listed.has_more == (wanted.size() > points.size()));
    require_points(std::span(points).first(listed.count), wanted, allowed);
    REQUIRE(std::cmp_equal(std::ranges::count(points, untouched), points.size() - listed.count));
}

/// Requires track(points, tracks) to agree with the reference. The tracks start near the points.
inline void require_tracks(Random& random, const FlowReference& reference,
                           const std::function<void(const Points&, std::span<weft::Track>)>& track) {
    const Points points = any_points(random, reference.pyramids[0][0], random.pick<Index>({0, 5, 5, 70}));
    std::vector<weft::Track> tracks;
    std::ranges::transform(points, std::back_inserter(tracks),
                           [](const FeaturePoint& point) { return weft::Track{point.x + 1, point.y, 7, true}; });
    track(points, tracks);
    for (std::size_t k = 0; k < points.size(); ++k) {
        CAPTURE(k);
        const weft::Track wanted =
            reference({points[k].x, points[k].y},
                      {points[k].x + (reference.options.starts_from_tracks ? 1.0F : 0.0F), points[k].y});
        REQUIRE(tracks[k].is_found == wanted.is_found);
        REQUIRE(std::hypot(tracks[k].x - wanted.x, tracks[k].y - wanted.y, tracks[k].error - wanted.error) < 1e-3);
    }
}

} // namespace test::features
