// The facade's threads, layouts and refusals.

#include "../support/refusals.hpp"
#include "images.hpp"

using namespace test;
using namespace test::features;
using namespace weft;
using enum DataType;

namespace {

/// Runs tasks last to first, and counts them.
struct CountingScheduler final : IScheduler {
    void set_num_threads(unsigned /*count*/) override {}
    unsigned num_threads() const override { return 3; }
    void parallel_for(std::size_t count, TaskRef task) override {
        for (tasks += count; count-- > 0;) {
            task(count);
        }
    }

    std::size_t tasks = 0;
};

TensorInfo grey(const TensorShape& shape) { return {shape, 1, U8}; }

} // namespace

TEST_CASE("kernels that cannot be split use a scheduler's threads, and give the same results") {
    Random random(1);
    const Picture image(random, waves(700, 600));
    const auto check_threads = [&](ICPPKernel&& kernel, const auto& configure, const auto& results) {
        configure(kernel);
        kernel.run(kernel.window(), {});
        const auto alone = results();
        CountingScheduler scheduler;
        scheduler.schedule(&kernel, Window::DimY);
        CHECK(scheduler.tasks > 1);
        CHECK(bool(results() == alone));
    };
    Points points(100);
    Listed listed;
    // Results are cleared once taken, so that the next run must write them again.
    const auto take_list = [&] {
        std::pair taken(std::exchange(listed, {}), points);
        std::ranges::fill(points, FeaturePoint{});
        return taken;
    };
    check_threads(
        FastCornersKernel(),
        [&](ICPPKernel& kernel) { dynamic_cast<FastCornersKernel&>(kernel).configure(&image, points, &listed, {1}); },
        take_list);
    check_threads(
        StrongestCornersKernel(),
        [&](ICPPKernel& kernel) { dynamic_cast<StrongestCornersKernel&>(kernel).configure(&image, points, &listed); },
        take_list);
    Picture edges(random, image.extents());
    check_threads(
        CannyKernel(),
        [&](ICPPKernel& kernel) { dynamic_cast<CannyKernel&>(kernel).configure(&image, &edges, {20, 170}); },
        [&] {
            std::vector<std::byte> taken = edges.snapshot();
            store(edges, edges.plane);
            return taken;
        });
}

TEST_CASE("an image may be NHWC of one channel") {
    Tensor step = test::tensor_of<std::uint8_t>({1, 4, 2}, {0, 0, 200, 200, 0, 0, 200, 200});
    step.info()->set_data_layout(DataLayout::NHWC);
    Tensor edges;
    REQUIRE(CannyKernel::run_once(&step, &edges, {40, 100}).error_description() == "");
    CHECK(values_of<std::uint8_t>(edges) == std::vector<std::uint8_t>{0, 255, 0, 0, 0, 255, 0, 0});
}

TEST_CASE("a region with real neighbours has the whole image's corner scores") {
    Random random(2);
    Picture image(random, Plane(16, 16, [](Index x, Index y) { return std::min(x, y) >= 6 ? 200 : 0; }));
    const SubTensor region(&image, {6, 6}, {6, 6});
    const CornerScoring harris{.measure = CornerMeasure::harris};
    CornerScoring inside = harris;
    inside.border.neighbours = BorderSize(2);
    Tensor whole;
    Tensor part;
    REQUIRE(CornerScoresKernel::run_once(&image, &whole, harris));
    REQUIRE(CornerScoresKernel::run_once(&region, &part, inside).error_description() == "");
    CHECK(values_of<float>(part)[0] > 0);
    for (std::size_t k = 0; k < 36; ++k) {
        CHECK(values_of<float>(part)[k] == values_of<float>(whole)[(k / 6 + 6) * 16 + k % 6 + 6]);
    }
    Listed listed;
    inside.border.neighbours = BorderSize(70);
    CHECK(refuses<StrongestCornersKernel>({"neighbours"}, region.info(), std::span<FeaturePoint>(), &listed,
                                          PeakSelection(), inside));
}

TEST_CASE("images without pixels, or too small for anything, give empty lists") {
    const std::vector<float> weights(3780);
    for (const Tensor& image : {described_as(grey({0, 9})), tensor_filled<std::uint8_t>({2, 2}, 1)}) {
        Points points(3);
        std::array<Listed, 3> listed{{{1, true}, {1, true}, {1, true}}};
        std::array<Tensor, 3> out;
        CHECK(FastCornersKernel::run_once(&image, points, listed.data()).error_description() == "");
        CHECK(StrongestCornersKernel::run_once(&image, points, &listed[1]).error_description() == "");
        CHECK(HogDetectorKernel::run_once(&image, points, &listed[2], {weights}).error_description() == "");
        CHECK(std::ranges::count(listed, Listed()) == 3);
        CHECK(CannyKernel::run_once(&image, out.data(), {1, 2}).error_description() == "");
        CHECK(CornerScoresKernel::run_once(&image, &out[1]).error_description() == "");
        CHECK(HogKernel::run_once(&image, &out[2]).error_description() == "");
    }
}

TEST_CASE("OpticalFlowKernel follows as many points as are listed") {
    Random random(3);
    const Levels before(random, {waves(64, 64)});
    const Levels after(random, {waves(64, 64, {1, 0})});
    const Points points{{30, 30}, {20, 20}};
    std::vector<Track> tracks(2);
    Listed listed{1};
    Function<OpticalFlowKernel> flow;
    flow.configure(&before, &after, points, tracks, {}, &listed);
    flow.run();
    CHECK(std::hypot(tracks[0].x - 31, tracks[0].y - 30) < 0.01);
    CHECK(tracks[1] == Track());
    listed.count = 3;
    CHECK(mentions(error_from([&] { flow.run(); }), "3 points"));
}

TEST_CASE("feature kernels refuse bad arguments") {
    const TensorInfo image = grey({32, 32});
    const std::span<FeaturePoint> none;
    Listed listed;
    CHECK(refuses<CannyKernel>({"thresholds are 9 and 1"}, image, open_output, CannyOptions{9, 1}));
    CHECK(refuses<CannyKernel>({"gradient size is 4"}, image, open_output, CannyOptions{1, 9, 4}));
    CHECK(refuses<CannyKernel>({"two axes"}, grey({8, 8, 2}), open_output, CannyOptions{1, 9}));
    CHECK(refuses<CannyKernel>({"U8"}, TensorInfo({8, 8}, 1, U16), open_output, CannyOptions{1, 9}));
    CHECK(refuses<CannyKernel>({"output"}, image, grey({32, 31}), CannyOptions{1, 9}));
    CHECK(refuses<CannyKernel>({"2^24"}, grey({(1 << 24) + 1, 1}), open_output, CannyOptions{1, 9}));
    CHECK(refuses<FastCornersKernel>({"threshold is 256"}, image, none, &listed, FastOptions{256}));
    CHECK(refuses<FastCornersKernel>({"listed"}, image, none, nullptr));
    CHECK(refuses<CornerScoresKernel>({"block size is 0"}, image, open_output, CornerScoring{.block_size = 0}));
    CHECK(refuses<StrongestCornersKernel>({"quality"}, image, none, &listed, PeakSelection{2}));
    CHECK(refuses<HogKernel>({"cell is 5 by 8"}, image, open_output, HogOptions{{5, 8}}));
    CHECK(refuses<HogDetectorKernel>({"0 weights", "3780"}, image, none, &listed, HogModel()));

    std::array<Pyramid, 4> pyramids;
    pyramids[0].init({2, SCALE_PYRAMID_HALF, 32, 32, Format::U8});
    pyramids[1].init({3, SCALE_PYRAMID_HALF, 32, 32, Format::U8});
    pyramids[2].init({2, SCALE_PYRAMID_HALF, 32, 30, Format::U8});
    pyramids[3].init({2, SCALE_PYRAMID_ORB, 32, 32, Format::U8});
    const auto flow_refuses = [&](Words words, std::size_t before, std::size_t after) {
        return refuses<OpticalFlowKernel>(words, &pyramids[before], &pyramids[after], none, std::span<Track>());
    };
    CHECK(flow_refuses({"2 and 3 levels"}, 0, 1));
    CHECK(flow_refuses({"32 by 32", "32 by 30"}, 0, 2));
    CHECK(flow_refuses({"wanted 16 by 16"}, 3, 3));
}
