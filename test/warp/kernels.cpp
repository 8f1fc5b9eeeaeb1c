#include "../support/scenario.hpp"
#include "reference.hpp"

#include <weft/acl/kernels.hpp>

using namespace test;
using namespace test::warps;
using namespace weft;

namespace {

using enum DataType;
using enum BorderMode;
using scenario::refuses;
using scenario::result_of;
using std::uint8_t;
using Columns = std::array<float, 9>;
using Greys = std::vector<uint8_t>;

constexpr auto nearest = InterpolationPolicy::NEAREST_NEIGHBOR;
constexpr auto bilinear = InterpolationPolicy::BILINEAR;
constexpr Columns unmoved{1, 0, 0, 1, 0, 0};

/// The row 10 20 30 at these places.
Greys remapped(const std::vector<float>& places, InterpolationPolicy policy, BorderMode mode) {
    const Tensor image = tensor_of<uint8_t>({3, 2}, {10, 20, 30, 10, 20, 30});
    const Tensor map_x = tensor_of<float>({places.size(), 1}, places);
    const Tensor map_y = tensor_filled<float>({places.size(), 1}, 0);
    return values_of<uint8_t>(
        result_of(call<RemapKernel>(In{0}, In{1}, In{2}, Out{}, policy, mode, 7), {&image, &map_x, &map_y}));
}

TEST_CASE("wild coordinates give the border") {
    const std::vector<float> wild{std::nanf(""), HUGE_VALF, -HUGE_VALF, 3e38F, 0x1p32F, 1};
    for (const InterpolationPolicy policy : {nearest, bilinear}) {
        CHECK(remapped(wild, policy, CONSTANT) == Greys{7, 7, 7, 7, 7, 20});
        CHECK(remapped(wild, policy, REPLICATE) == Greys{10, 30, 10, 30, 30, 20});
    }
}

TEST_CASE("ACL's nearest pixel is the floor, also just before the image") {
    CHECK(remapped({-0.5F, 0, 0.99F, 2.9F, 3}, nearest, CONSTANT) == Greys{7, 10, 10, 30, 7});
}

TEST_CASE("fine shifts are kept") {
    const Tensor ramp = tensor_of<float>({4, 1}, {0, 1000, 2000, 3000});
    const Columns shift{1, 0, 0, 1, 0.01F, 0};
    const auto values = values_of<float>(result_of(call<WarpAffineKernel>(In{}, Out{}, shift, bilinear, REPLICATE),
                                                   {&ramp}, TensorInfo({3, 1}, 1, F32)));
    for (std::size_t k = 0; k < 3; ++k) {
        CHECK(values[k] ==
              doctest::Approx(10 + 1000 * static_cast<double>(k)).epsilon(1e-5 / static_cast<double>(1 + 50 * k)));
    }
}

TEST_CASE("coordinates do not drift along a row") {
    std::vector<float> places(2801);
    std::iota(places.begin(), places.end(), 0.0F);
    const Tensor ramp = tensor_of<float>({places.size(), 1}, places);
    const Columns slow{0.7F, 0, 0, 1, 0, 0};
    const auto values = values_of<float>(result_of(call<WarpAffineKernel>(In{}, Out{}, slow, bilinear, REPLICATE),
                                                   {&ramp}, TensorInfo({4000, 1}, 1, F32)));
    CHECK(std::abs(values.back() - 3999 * double{0.7F}) < 1e-3);
}

TEST_CASE("a divisor of 0 is outside, and a negative one is not special") {
    const Tensor image = tensor_of<uint8_t>({3, 1}, {10, 20, 30});
    for (const InterpolationPolicy policy : {nearest, bilinear}) {
        const auto warped = [&](const Columns& matrix) {
            return values_of<uint8_t>(result_of(call<WarpPerspectiveKernel>(In{}, Out{}, matrix, policy, CONSTANT, 77),
                                                {&image}, TensorInfo({3, 1}, 1, U8)));
        };
        CHECK(warped({2, 0, 1, 0, 1, 0, -2, 0, -1}) == Greys{30, 77, 30});
        CHECK(warped({1, 0, 0, 0, 1, 0, 0, 0, 0}) == Greys{77, 77, 77});
    }
}

TEST_CASE("a warp's image is the valid region, a remap's is the shape, and the output is all valid") {
    const Tensor image = scenario::noise(TensorInfo({60, 9}, 1, U8));
    const Greys pixels = values_of<uint8_t>(image);
    image.info()->set_valid_region({{3, 2}, {50, 5}});
    const Plane plane{[&](Index x, Index y) { return pixels[static_cast<std::size_t>((y + 2) * 60 + x + 3)]; },
                      {50, 5},
                      REFLECT_101,
                      0};
    const Columns shift{1, 0, 0, 1, 0.25F, -0.5F};
    const Tensor output = result_of(call<WarpAffineKernel>(In{}, Out{}, shift, bilinear, REFLECT_101), {&image},
                                    TensorInfo({64, 9}, 1, U8));
    CHECK(output.info()->valid_region().shape == output.info()->tensor_shape());
    for (Index k = 0; const uint8_t value : values_of<uint8_t>(output)) {
        const ImagePoint point = moved({1, 0, 0.25 - 3, 0, 1, -0.5 - 2, 0, 0, 1}, k % 64, k / 64);
        REQUIRE(is_sampled(value, false, plane, point, Fetch::linear, 0));
        ++k;
    }
    const Tensor corner = tensor_filled<float>({1, 1}, 0);
    CHECK(values_of<uint8_t>(result_of(call<RemapKernel>(In{0}, In{1}, In{2}, Out{}, nearest, CONSTANT),
                                       {&image, &corner, &corner})) == Greys{pixels[0]});
}

TEST_CASE("ACL's names take ACL's arguments") {
    Tensor image = tensor_of<uint8_t>({3, 1}, {10, 20, 30});
    Tensor output = tensor_filled<uint8_t>({3, 1}, 0);
    arm_compute::NEWarpAffine function;
    function.configure(&image, &output, {1, 0, 0, 1, 0.5F, 0, std::nanf("")}, bilinear, CONSTANT, uint8_t{100});
    function.run();
    CHECK(values_of<uint8_t>(output) == Greys{15, 25, 65});
    arm_compute::NEWarpPerspectiveKernel<nearest> kernel;
    kernel.configure(&image, &output, {-2, 0, 0, 0, 2, 0, 5, 0, 2}, REPLICATE, 0);
    kernel.run(kernel.window(), {});
    CHECK(values_of<uint8_t>(output) == Greys{30, 20, 10});
}

TEST_CASE("warps refuse what they cannot do") {
    const TensorInfo grey({8, 6}, 1, U8);
    const auto acl = [](const Columns& matrix, InterpolationPolicy policy, BorderMode mode, double constant = 0) {
        return call<WarpAffineKernel>(In{}, Out{}, matrix, policy, mode, constant);
    };
    const Call plain = acl(unmoved, bilinear, CONSTANT);
    CHECK(refuses(plain, {grey}, {}, {"output has no shape"}));
    CHECK(refuses(plain, {grey}, TensorInfo({0, 6}, 1, U8), {"the size is 0 by 6"}));
    CHECK(refuses(plain, {TensorInfo({8, 0}, 1, U8)}, grey, {"the image is 8 by 0"}));
    CHECK(refuses(plain, {grey}, TensorInfo({8, 6, 2}, 1, U8), {"output has shape"}));
    CHECK(refuses(plain, {grey}, TensorInfo({8, 6}, 1, U16), {"output has type"}));
    CHECK(refuses(plain, {TensorInfo({8, 6}, 1, S16)}, TensorInfo({8, 6}, 1, S16), {"input has type"}));
    CHECK(refuses(plain, {TensorInfo({8, 6}, 5, U8)}, TensorInfo({8, 6}, 5, U8), {"5 channels"}));
    CHECK(refuses(acl({1, 0, HUGE_VALF}, bilinear, CONSTANT), {grey}, grey, {"row 0, column 1"}));
    CHECK(refuses(acl(unmoved, InterpolationPolicy::AREA, CONSTANT), {grey}, grey, {"policy is 2"}));
    CHECK(refuses(acl(unmoved, bilinear, unlisted<BorderMode>()), {grey}, grey, {"mode is 99"}));
    CHECK(refuses(acl(unmoved, bilinear, CONSTANT, 256), {grey}, grey, {"constant is 256", "0 to 255"}));
    const auto flat = input_to_output(PerspectiveMatrix::scaling(0, 1));
    CHECK(refuses(call<WarpPerspectiveKernel>(In{}, Out{}, flat, Interpolation::linear), {grey}, grey, {"singular"}));

    const Call remap = call<RemapKernel>(In{0}, In{1}, In{2}, Out{}, Interpolation::linear);
    const TensorInfo map({5, 4}, 1, F32);
    CHECK(refuses(remap, {grey, map}, {}, {"map_y is null"}));
    CHECK(refuses(remap, {grey, map, TensorInfo({5, 1}, 1, F32)}, {}, {"map_y has shape"}));
    CHECK(refuses(remap, {grey, TensorInfo({5, 4, 2}, 1, F32), map}, {}, {"map_x has shape"}));
    CHECK(refuses(remap, {grey, TensorInfo({5, 4}, 2, F32), map}, {}, {"map_x has type"}));
    CHECK(refuses(remap, {grey, map, map}, grey, {"output has shape"}));
}

} // namespace
