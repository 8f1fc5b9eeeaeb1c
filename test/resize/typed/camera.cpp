// A camera's frame to a network's input, as one expression.
#include "../../engine/typed/any_image.hpp"
#include "../../support/allocations.hpp"

using namespace test;
using namespace weft;

namespace {

struct Camera {
    Camera(Random& random, Index width, Index height)
        : luma(random, {1, width, height}), chroma(random, {2, (width + 1) / 2, (height + 1) / 2}) {}

    auto rgb() const {
        return yuv_to_rgb(
            nv12_view(View<const std::uint8_t, 2>(at<0>(luma.view, 0)), View<const std::uint8_t, 3>(chroma.view)),
            YuvMatrix::bt601_limited);
    }

    test::Image luma;
    test::Image chroma;
};

auto as_input(const auto& boxed) { return cast<float>(permute<1, 2, 0>(boxed)) * (1 / 255.F); }

struct Planes {
    explicit Planes(Index side)
        : values(static_cast<std::size_t>(3 * side * side)), view(values.data(), {side, side, 3}) {}

    std::vector<float> values;
    View<float, 3> view;
};

} // namespace

TEST_CASE("the camera chain gives the bits of its separate steps, on any number of threads") {
    for_seeds(6, [](Random& random, std::uint64_t seed) {
        const Index width = random.between(300, 900);
        const Camera camera(random, width, random.between(300, 700));
        const Index side = random.between(60, 400);
        const auto how = static_cast<Interpolation>(seed);
        const test::Image rgb(erased(camera.rgb()));
        const test::Image boxed(erased(letterbox(rgb.view, {side, side}, how, 114)));
        const Planes expected(side);
        REQUIRE(assign(expected.view, as_input(boxed.view)));
        for (const std::size_t threads : {1U, 3U}) {
            const Planes input(side);
            REQUIRE(assign(input.view, as_input(letterbox(camera.rgb(), {side, side}, how, 114)), Threads{threads}));
            CHECK(input.values == expected.values);
        }
    });
}

TEST_CASE("the camera chain holds no whole image, and allocates nothing when repeated") {
    Random random(1);
    const Camera camera(random, 1920, 1080);
    const Planes input(640);
    const auto chain = as_input(letterbox(camera.rgb(), {640, 640}, Interpolation::linear, 114));
    const Reduced<std::size_t> scratch = scratch_size(input.view, chain);
    REQUIRE(scratch.status);
    // All of it is less than the smallest image of the chain.
    CHECK(scratch.value < 640 * 360 * 3);
    REQUIRE(assign(input.view, chain));
    CHECK(allocations_in([&] { REQUIRE(assign(input.view, chain)); }) == 0);
}

TEST_CASE("rows that a strong shrink skips take no memory") {
    Random random(1);
    const Camera camera(random, 1920, 1080);
    for (const Index side : {16, 32, 96, 224}) {
        for (const Interpolation how : {Interpolation::nearest, Interpolation::linear}) {
            const Reduced<std::size_t> scratch =
                scratch_size(Planes(side).view, as_input(letterbox(camera.rgb(), {side, side}, how, 114)));
            CAPTURE(side);
            CHECK(scratch.status);
            CHECK(scratch.value < 1920 * 1080 * 3 / 5);
        }
    }
}

TEST_CASE("a resize asks for no row that it does not read") {
    Random random(2);
    const test::Image frame(random, {3, 1920, 1080});
    const auto rows_made = [&](ImageSize size, Interpolation how, int stages_back) {
        std::atomic<Index> count = 0;
        AnyImage image = counted(erased(frame.view), count);
        image = stages_back == 1 ? image : erased(reverse<0>(image));
        const Planes input(size.width);
        REQUIRE(assign(input.view, as_input(letterbox(image, size, how, 114))));
        return count / 3 / 1920;
    };
    for (const int stages_back : {1, 2}) {
        CAPTURE(stages_back);
        // At a ratio of 3, each output lies on one row.
        CHECK(rows_made({640, 640}, Interpolation::linear, stages_back) == 360);
        CHECK(rows_made({416, 416}, Interpolation::linear, stages_back) <= 2 * 234);
        CHECK(rows_made({416, 416}, Interpolation::nearest, stages_back) == 234);
        CHECK(rows_made({192, 192}, Interpolation::cubic, stages_back) == 4 * 108);
        CHECK(rows_made({416, 416}, Interpolation::area, stages_back) == 1080);
    }
}
