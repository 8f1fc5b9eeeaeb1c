#include "../support/allocations.hpp"
#include "../support/scenario.hpp"
#include "reference.hpp"

using namespace test;
using namespace test::resizing;
using namespace weft;
using scenario::noise;

namespace {

/// One channel of whole numbers.
struct Plane {
    Index width;
    Index height;
    std::vector<int> values;

    int at(Index x, Index y) const { return values[static_cast<std::size_t>(y * width + x)]; }
    bool operator==(const Plane&) const = default;
};

Plane plane_of(const ITensor& tensor) {
    const auto numbers = [](const auto& all) { return std::vector<int>(all.begin(), all.end()); };
    const ITensorInfo& info = *tensor.info();
    return {static_cast<Index>(info.dimension(0)), static_cast<Index>(info.dimension(1)),
            info.element_size() == 1 ? numbers(values_of<std::uint8_t>(tensor))
                                     : numbers(values_of<std::int16_t>(tensor))};
}

Plane plane_like(const Plane& model, const std::function<int(Index x, Index y)>& value) {
    Plane plane{model.width, model.height, {}};
    Box({model.width, model.height}).for_each([&](const Indices& at) { plane.values.push_back(value(at[0], at[1])); });
    return plane;
}

/// N(G(image)), at the size of `model`.
Plane level_like(const Plane& model, const Plane& image, BorderMode mode, int constant) {
    return plane_like(model, [&](Index x, Index y) {
        const auto pixel = [&](Index column, Index row) {
            return std::min(column, row) < 0 || column >= image.width || row >= image.height ? constant
                                                                                             : image.at(column, row);
        };
        return static_cast<int>(weigh(gaussian_at(nearest_pixel(x, image.width, model.width), image.width, mode),
                                      gaussian_at(nearest_pixel(y, image.height, model.height), image.height, mode),
                                      pixel)
                                    .value);
    });
}

Indices widths_of(const PyramidInfo& info) {
    Pyramid pyramid;
    pyramid.init_auto_padding(info);
    Indices widths;
    for (std::size_t level = 0; level < info.num_levels(); ++level) {
        widths.push_back(static_cast<Index>(pyramid.get_pyramid_level(level)->info()->dimension(0)));
    }
    return widths;
}

Pyramid allocated(const PyramidInfo& info) {
    Pyramid pyramid;
    pyramid.init(info);
    pyramid.allocate();
    return pyramid;
}

PyramidInfo draw_pyramid(Random& random, Format format) {
    const auto side = [&](Index most) { return static_cast<std::size_t>(draw_side(random, most)); };
    const std::size_t width = side(170);
    return {4, random.pick<float>({SCALE_PYRAMID_HALF, SCALE_PYRAMID_HALF, SCALE_PYRAMID_ORB, 0.3F}),
            TensorShape{width, side(20)}, format};
}

BorderMode draw_mode(Random& random) { return static_cast<BorderMode>(random.between(1, 3)); }

} // namespace

TEST_CASE("a pyramid's levels have ACL's sizes") {
    CHECK(widths_of({7, SCALE_PYRAMID_ORB, 640, 480, Format::U8}) == Indices{640, 539, 453, 381, 320, 270, 227});
    CHECK(widths_of({7, SCALE_PYRAMID_HALF, 37, 9, Format::U8}) == Indices{37, 19, 10, 5, 3, 2, 1});
    CHECK(widths_of({4, 0.75F, 100, 9, Format::U8}) == Indices{100, 75, 57, 43});
    const auto refusal = [](std::size_t levels, float scale, std::size_t width, Format format) {
        return error_from([&] { PyramidInfo().init(levels, scale, width, 4, format); });
    };
    CHECK(mentions(refusal(0, 0.5F, 4, Format::U8), "0 levels"));
    CHECK(mentions(refusal(2, 0, 4, Format::U8), "scale is 0"));
    CHECK(mentions(refusal(2, 0.5F, 0, Format::U8), "(0,4)"));
    CHECK(mentions(refusal(2, 0.5F, 4, Format::NV12), "NV12"));
    CHECK(mentions(error_from([] { Pyramid().get_pyramid_level(0); }), "level is 0"));
}

TEST_CASE("each level of a Gaussian pyramid is the blur of the one before, at the nearest pixels") {
    for_seeds(60, [](Random& random) {
        Pyramid pyramid = allocated(draw_pyramid(random, Format::U8));
        const Tensor input = noise(TensorInfo(pyramid.info()->tensor_shape(), Format::U8));
        const BorderMode mode = draw_mode(random);
        GaussianPyramid function;
        function.configure(&input, &pyramid, mode, 200);
        function.run();
        Plane expected = plane_of(input);
        for (std::size_t k = 0; k < pyramid.info()->num_levels(); ++k) {
            const Plane level = plane_of(*pyramid.get_pyramid_level(k));
            expected = k == 0 ? expected : level_like(level, expected, mode, 200);
            REQUIRE(level == expected);
        }
        CHECK(allocations_in([&] { function.run(); }) == 0);
    });
}

TEST_CASE("an undefined border shrinks each level's valid region") {
    Pyramid pyramid = allocated({3, SCALE_PYRAMID_HALF, 32, 21, Format::U8});
    GaussianPyramid function;
    function.configure(pyramid.get_pyramid_level(0), &pyramid, BorderMode::UNDEFINED);
    const auto valid = [&](std::size_t level) {
        const ValidRegion region = pyramid.get_pyramid_level(level)->info()->valid_region();
        return Indices{region.start(0), region.end(0), region.start(1), region.end(1)};
    };
    CHECK(valid(1) == Indices{1, 15, 1, 10});
    CHECK(valid(2) == Indices{1, 6, 2, 4});
}

TEST_CASE("nothing that an invalid pixel has reached is called valid") {
    const auto count_valid = [](const ITensor& image) {
        const ValidRegion region = image.info()->valid_region();
        const Plane plane = plane_of(image);
        for (Index y = region.start(1); y < region.end(1); ++y) {
            for (Index x = region.start(0); x < region.end(0); ++x) {
                REQUIRE(plane.at(x, y) == 90);
            }
        }
        return region.shape.total_size();
    };
    const Tensor flat = tensor_filled<std::uint8_t>({64U, 48U}, 90);
    Tensor rimmed = tensor_filled<std::uint8_t>({64U, 48U}, 0);
    Function<Gaussian5x5Kernel> blur;
    blur.configure(&flat, &rimmed, BorderMode::UNDEFINED);
    blur.run();
    for (const BorderMode mode : {BorderMode::UNDEFINED, BorderMode::REPLICATE}) {
        Pyramid levels = allocated({2, SCALE_PYRAMID_HALF, 64, 48, Format::U8});
        GaussianPyramid gaussian;
        gaussian.configure(&rimmed, &levels, mode);
        gaussian.run();
        CHECK(count_valid(*levels.get_pyramid_level(0)) == 60 * 44);
        CHECK(count_valid(*levels.get_pyramid_level(1)) == 28 * 20);
    }
    Pyramid details = allocated({3, SCALE_PYRAMID_HALF, 64, 48, Format::S16});
    Tensor last = noise(TensorInfo(16, 12, Format::S16));
    LaplacianPyramid split;
    split.configure(&flat, &details, &last, BorderMode::UNDEFINED);
    LaplacianReconstruct join;
    join.configure(&details, &last, &rimmed, BorderMode::UNDEFINED);
    split.run();
    join.run();
    CHECK(count_valid(rimmed) == 36 * 20);
}

TEST_CASE("a Laplacian pyramid holds what each blur removes, and reconstruction adds that back") {
    for_seeds(25, [](Random& random) {
        Pyramid pyramid = allocated(draw_pyramid(random, Format::S16));
        const Tensor input = noise(TensorInfo(pyramid.info()->tensor_shape(), Format::U8));
        const BorderMode mode = draw_mode(random);
        Tensor last;
        LaplacianPyramid split;
        split.configure(&input, &pyramid, &last, mode, 9);
        last.allocator()->allocate();
        split.run();
        Plane image = plane_of(input);
        Plane sum{};
        for (std::size_t k = 0; k < pyramid.info()->num_levels(); ++k) {
            const Plane level = plane_of(*pyramid.get_pyramid_level(k));
            image = k == 0 ? image : level_like(level, image, mode, 9);
            sum = level_like(image, image, mode, 9);
            REQUIRE(level == plane_like(level, [&](Index x, Index y) { return image.at(x, y) - sum.at(x, y); }));
        }
        REQUIRE(plane_of(last) == sum);

        Tensor output = noise(*input.info());
        LaplacianReconstruct join;
        join.configure(&pyramid, &last, &output, mode);
        join.run();
        for (std::size_t k = pyramid.info()->num_levels(); k-- > 0;) {
            const Plane level = plane_of(*pyramid.get_pyramid_level(k));
            sum = plane_like(level, [&](Index x, Index y) {
                return level.at(x, y) +
                       sum.at(nearest_pixel(x, sum.width, level.width), nearest_pixel(y, sum.height, level.height));
            });
        }
        REQUIRE(plane_of(output) ==
                plane_like(sum, [&](Index x, Index y) { return std::clamp(sum.at(x, y), 0, 255); }));
    });
}

TEST_CASE("a pyramid that cannot be built is refused, with nothing written") {
    const Tensor input = tensor_filled<std::uint8_t>({8U, 8U}, 7);
    const auto refusal = [&](const PyramidInfo& info, const ITensor* image) {
        Pyramid pyramid = allocated(info);
        return error_from([&] { GaussianPyramid().configure(image, &pyramid, BorderMode::REPLICATE); });
    };
    const PyramidInfo fitting(3, 0.5F, 8, 8, Format::U8);
    const Tensor pixels = noise(TensorInfo({8U, 8U}, 1, DataType::U8, DataLayout::NHWC));
    CHECK(mentions(refusal({3, 0.5F, 8, 9, Format::U8}, &input), "GaussianPyramid", "level 0", "(8,8)"));
    CHECK(mentions(refusal({3, 0.5F, 8, 8, Format::S16}, &input), "level 0", "S16"));
    CHECK(mentions(refusal({}, &input), "no levels"));
    CHECK(mentions(refusal(fitting, nullptr), "input is null"));
    CHECK(mentions(refusal(fitting, &pixels), "NHWC"));

    GaussianPyramid function;
    CHECK(mentions(error_from([&] { function.run(); }), "not configured"));
    Pyramid pyramid;
    pyramid.init(fitting);
    function.configure(&input, &pyramid, BorderMode::REPLICATE);
    std::vector<std::uint8_t> memory(80);
    pyramid.get_pyramid_level(0)->allocator()->import_memory(memory.data()).throw_if_error();
    pyramid.get_pyramid_level(1)->allocator()->import_memory(&memory[64]).throw_if_error();
    CHECK(mentions(error_from([&] { function.run(); }), "GaussianPyramid", "level 2"));
    pyramid.get_pyramid_level(2)->allocator()->import_memory(&memory[70]).throw_if_error();
    CHECK(mentions(error_from([&] { function.run(); }), "level 2 overlaps level 1"));
    CHECK(memory == std::vector<std::uint8_t>(80));
}
