#include "../../support/allocations.hpp"
#include "pictures.hpp"

using namespace test;
using namespace test::features;
using namespace weft;

TEST_CASE("edges and corners of random pictures") { for_seeds(40, check_edges_and_corners); }

TEST_CASE("histograms of gradients, and their windows") { for_seeds(20, check_hog); }

TEST_CASE("tracks of random points") { for_seeds(20, check_tracks); }

TEST_CASE("an edge that is one long spiral is traced from its one strong end") {
    constexpr Index side = 600;
    // A track 4 pixels wide winds inwards, and starts bright.
    Plane spiral(side, side, [](Index /*x*/, Index /*y*/) { return 0; });
    Indices at{4, 4};
    for (Index turn = 0, length = side - 12; length > 0; ++turn, length -= turn % 2 == 1 && turn > 1 ? 8 : 0) {
        for (Index step = 0; step < length; ++step, at[static_cast<std::size_t>(turn % 2)] += turn % 4 < 2 ? 1 : -1) {
            Box({4, 4}).for_each([&](const Indices& near) {
                spiral(at[0] + near[0], at[1] + near[1]) =
                    static_cast<double>(turn == 0 ? std::max<Index>(60 - step / 4, 20) : 20);
            });
        }
    }
    Random random(1);
    const Grey image(random, spiral);
    const Plane wanted = edges_of(spiral, {30, 200});
    CHECK(std::ranges::count(wanted.values, 255) >
          50 * std::ranges::count(ridges_of(spiral, {30, 200}, false, {}).values, 255));
    const Array edges = source_of<std::uint8_t>(random, {side, side});
    require_edges(edges, Box({side, side}), wanted,
                  assigning<std::uint8_t, 2>(edges, Box({side, side}), canny(image.view, {30, 200})));
}

TEST_CASE("detectors at the end of a large chain give what they give for its steps, with any threads") {
    Random random(2);
    const Grey source(random, Plane(900, 500, [&](Index x, Index y) {
                          return static_cast<double>((x / 9 * 97 + y / 7 * 57) % 200 + random.between(0, 50));
                      }));
    const auto blurred = gaussian_blur<3>(source.view);
    std::vector<std::uint8_t> steps(source.plane.values.size());
    const auto image = view_of(steps, source.view.extents());
    REQUIRE(assign(image, blurred));
    Backwards executor;

    std::array edges{steps, steps};
    REQUIRE(assign(view_of(edges[0], image.extents()), canny(image, {40, 300})));
    REQUIRE(assign(view_of(edges[1], image.extents()), ~~canny(blurred, {40, 300}), executor));
    CHECK(bool(edges[0] == edges[1]));

    const AnyModel any(random, {});
    const auto check_list = [&](const auto& list) {
        for (const std::size_t capacity : {std::size_t{50}, std::size_t{50000}}) {
            std::array points{Points(capacity), Points(capacity)};
            const Listed listed = value_of(list(image, points[0]));
            CHECK(listed.has_more == (capacity == 50));
            CHECK(value_of(list(blurred, points[1], executor)) == listed);
            CHECK(bool(points[0] == points[1]));
        }
    };
    check_list([](const auto& input, Points& points, auto&... threads) {
        return fast_corners(input, points, {}, threads...);
    });
    check_list([](const auto& input, Points& points, auto&... threads) {
        return strongest_peaks(corner_scores(input), points, {0.01, 4}, threads...);
    });
    check_list([&](const auto& input, Points& points, auto&... threads) {
        return detect_windows(hog(input), points, any.model, -1e9, threads...);
    });

    Points points(100);
    std::size_t bytes = 0;
    REQUIRE(fast_corners(blurred, points, {}, ScratchSize{bytes}).status);
    CHECK(bytes < steps.size());
    std::vector<std::byte> memory(bytes);
    CHECK(allocations_in([&] { REQUIRE(fast_corners(blurred, points, {}, Scratch(memory)).value.count == 100); }) == 0);
}

TEST_CASE("a view with real neighbours has the whole image's corner scores") {
    Random random(3);
    const Grey image(random, Indices{16, 16});
    const auto region = [](const auto& whole) { return slice<1>(slice<0>(whole, 6, 12), 6, 12); };
    std::array scores{std::vector<float>(36), std::vector<float>(36)};
    REQUIRE(assign(view_of(scores[0], Extents(6, 6)), region(corner_scores(image.view))));
    REQUIRE(assign(view_of(scores[1], Extents(6, 6)),
                   corner_scores(region(image.view), {.border = {BorderMode::REPLICATE, 0, BorderSize(2)}})));
    CHECK(scores[0] == scores[1]);
}

TEST_CASE("a mask leaves peaks out and makes none, and an infinite score is a peak") {
    std::vector<float> scores{0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 900, 0, 5, 0, 0, 0, 0, 0, 0, 0, 0};
    std::vector<std::uint8_t> mask(21, 1);
    mask[10] = 0;
    const auto image = view_of(scores, Extents(7, 3));
    Points points(3);
    CHECK(strongest_peaks(image, points, {.mask = view_of(mask, Extents(7, 3))}).value.count == 1);
    CHECK(bool(points[0] == FeaturePoint{5, 1, 5}));
    CHECK(mentions(strongest_peaks(image, points, {.mask = view_of(mask, Extents(3, 7))}).status.error_description(),
                   "mask is 3 by 7"));
    CHECK(mentions(strongest_peaks(image, points, {.mask = {nullptr, {7, 3}}}).status.error_description(), "null"));
    CHECK(mentions(strongest_peaks(image, points, {.mask = slice<0>(view_of(mask, Extents(7, 3)), 0, 9)})
                       .status.error_description(),
                   "slice"));
    scores[10] = HUGE_VALF;
    CHECK(strongest_peaks(image, points).value.count == 1);
    CHECK(points[0].x == 3);
}

TEST_CASE("the scratch that a pyramid asks for is enough, and that of HOG follows the image") {
    std::vector<std::uint8_t> pixels(std::size_t{640} * 480);
    const auto image = view_of(pixels, Extents(640, 480));
    ImagePyramid pyramid;
    std::size_t bytes = 0;
    REQUIRE(pyramid.build(image, 4, ScratchSize{bytes}));
    CHECK(pyramid.levels().empty());
    std::vector<std::byte> memory(bytes);
    CHECK(pyramid.build(image, 4, Scratch(memory)));

    const HogOptions one_block{.block = {256, 256}, .stride = {1, 1}};
    std::vector<float> values(static_cast<std::size_t>(one_block.block_length()));
    REQUIRE(assign(view_of(values, Extents(values.size(), 1, 1)),
                   hog(view_of(std::span(pixels).first(65536), Extents(256, 256)), one_block), ScratchSize{bytes}));
    CHECK(bytes < 1000000);
}

TEST_CASE("waves are followed to a hundredth of a pixel, and a point that leaves the image is lost") {
    Random random(4);
    std::array<ImagePyramid, 2> pyramids;
    REQUIRE(pyramids[0].build(Grey(random, waves(64, 64)).view, 2));
    REQUIRE(pyramids[1].build(Grey(random, waves(64, 64, {3, 1})).view, 2));
    const Points points{{30, 30}, {62, 30}, {-1, 30}, {30, 1e30F}, {NAN, 30}};
    std::vector<Track> tracks(points.size());
    REQUIRE(track_points(pyramids[0], pyramids[1], points, tracks, {{15, 15}}));
    CHECK(std::hypot(tracks[0].x - 33, tracks[0].y - 31) < 0.01);
    CHECK((tracks[0].is_found && tracks[0].error < 0.1));
    CHECK(std::ranges::count(tracks, true, &Track::is_found) == 1);
}

TEST_CASE("detectors refuse bad arguments, and write nothing") {
    std::vector<std::uint8_t> bytes(1024, 7);
    std::vector<std::uint8_t> others = bytes;
    const auto image = view_of(bytes, Extents(32, 32));
    const auto says = [](const Status& status, const char* words) {
        return mentions(status.error_description(), words);
    };
    CHECK(says(assign(view_of(others, Extents(32, 32)), canny(image, {NAN, 1})), "thresholds"));
    CHECK(says(assign(view_of(others, Extents(32, 32)), canny(image, {1, 2, 3, unlisted<GradientNorm>()})), "norm"));
    CHECK(others == bytes);

    Points points(2, {5, 5, 5});
    const std::vector<float> weights(3780);
    CHECK(says(fast_corners(image, points, {-1}).status, "threshold is -1"));
    CHECK(says(strongest_peaks(corner_scores(image), points, {0.1, -1}).status, "distance"));
    CHECK(says(strongest_peaks(corner_scores(image), points, {0.1, 1, NAN}).status, "threshold"));
    CHECK(says(strongest_peaks(corner_scores(image, {unlisted<CornerMeasure>()}), points).status, "measure"));
    CHECK(says(strongest_peaks(corner_scores(image, {.sensitivity = NAN}), points).status, "sensitivity"));
    CHECK(says(strongest_peaks(corner_scores(image, {.border = {BorderMode::CONSTANT, 300}}), points).status,
               "constant"));
    for (const auto& [options, words] : {std::pair(HogOptions{.block = {0, 16}}, "block is 0"),
                                         {{.stride = {0, 8}}, "stride"},
                                         {{.bins = 0}, "0 bins"},
                                         {{.norm = unlisted<HogNorm>()}, "norm"},
                                         {{.clip = 0}, "clip"},
                                         {{.bins = 8}, "32 values"}}) {
        CHECK(says(detect_windows(hog(image, options), points, {weights}).status, words));
    }
    CHECK(says(detect_windows(hog(image), points, {weights, {60, 128}}).status, "window is 60 by 128"));
    CHECK(says(detect_windows(hog(image), points, {weights}, NAN).status, "NaN"));
    CHECK(std::ranges::count(points, FeaturePoint{5, 5, 5}) == 2);

    std::array<ImagePyramid, 2> pyramids;
    std::vector<Track> tracks(2);
    REQUIRE(pyramids[0].build(image));
    CHECK(says(pyramids[0].build(image, 0), "0 levels"));
    CHECK(says(pyramids[1].build(gaussian_blur<3>(image), {31, 32}), "shape"));
    CHECK(says(track_points(pyramids[0], pyramids[1], points, tracks), "4 and 0 levels"));
    CHECK(says(track_points(pyramids[0], pyramids[0], points, std::span(tracks).first(1)), "1 tracks"));
    CHECK(says(track_points(pyramids[0], pyramids[0], points, tracks, {{2, 9}}), "window is 2 by 9"));
    CHECK(says(track_points(pyramids[0], pyramids[0], points, tracks, {.most_iterations = 0}), "0 iterations"));
    CHECK(says(track_points(pyramids[0], pyramids[0], points, tracks, {.least_step = -1}), "least step"));
    const std::array null{View<const std::uint8_t, 2>(nullptr, {32, 32})};
    CHECK(says(track_points(null, null, points, tracks), "null"));
    CHECK(tracks == std::vector<Track>(2));
}
