#include "../support/scenario.hpp"

using namespace test;
using namespace test::scenario;
using namespace weft;
using enum DataType;

namespace {

using Reals = std::vector<float>;

Tensor pixels_of(const TensorShape& shape, const std::vector<std::uint8_t>& values) {
    Tensor tensor = tensor_of(shape, values);
    tensor.info()->set_data_layout(DataLayout::NHWC);
    return tensor;
}

Call acl_crops(Coordinates2D size) { return call<CropResizeKernel>(In{}, In{1}, In{2}, Out{}, size); }

} // namespace

TEST_CASE("an enlarged crop takes nothing from beyond its box") {
    const Tensor image = pixels_of({1U, 6U, 1U}, {0, 100, 100, 100, 100, 0});
    const Tensor boxes = tensor_of<float>({4U}, {0, 0.2F, 0, 0.8F});
    const Tensor images = tensor_of<std::int32_t>({1U}, {0});
    const Tensor crops = result_of(acl_crops({8, 1}), {&image, &boxes, &images});
    CHECK(crops.info()->data_layout() == DataLayout::NHWC);
    CHECK(values_of<float>(crops) == Reals(8, 100));
}

TEST_CASE("boxes are read on each run, and a bad one writes nothing") {
    const Tensor image = tensor_of<std::uint8_t>({4U, 1U}, {10, 20, 30, 40});
    Tensor boxes = tensor_of<std::int32_t>({4U, 2U}, {0, 0, 2, 1, 3, 0, 2, 1});
    Tensor crops = tensor_filled<std::uint8_t>({2U, 1U, 1U, 2U}, 0);
    Function<CropResizeKernel> function;
    function.configure(&image, &boxes, &crops, Interpolation::linear, 9);
    function.run();
    CHECK(values_of<std::uint8_t>(crops) == std::vector<std::uint8_t>{10, 20, 40, 9});
    auto* const numbers = reinterpret_cast<std::int32_t*>(boxes.buffer());
    numbers[2] = 4;
    function.run();
    CHECK(values_of<std::uint8_t>(crops) == std::vector<std::uint8_t>{15, 35, 40, 9});
    numbers[2] = 2;
    numbers[6] = 0;
    CHECK(mentions(error_from([&] { function.run(); }), "CropResizeKernel", "box 1 is 0 by 1"));
    numbers[6] = 1;
    numbers[4] = INT32_MIN;
    CHECK(mentions(error_from([&] { function.run(); }), "box 1 starts at"));
    CHECK(values_of<std::uint8_t>(crops) == std::vector<std::uint8_t>{15, 35, 40, 9});
}

TEST_CASE("no boxes are no work") {
    const Tensor image = noise(TensorInfo(4, 4, Format::U8));
    Tensor boxes;
    Tensor crops;
    boxes.allocator()->init(TensorInfo({4U, 0U}, 1, S32));
    crops.allocator()->init(TensorInfo({2U, 2U, 1U, 0U}, 1, U8));
    Function<CropResizeKernel> function;
    function.configure(&image, &boxes, &crops, Interpolation::area);
    CHECK(error_from([&] { function.run(); }) == "");
}

TEST_CASE("crops refuse lists and outputs that do not fit") {
    const TensorInfo image({3U, 8U, 6U}, 1, U8, DataLayout::NHWC);
    const TensorInfo output({3U, 2U, 2U}, 1, F32, DataLayout::NHWC);
    const TensorInfo corners({4U}, 1, F32);
    const auto bits = [](float value) { return Index{std::bit_cast<std::int32_t>(value)}; };
    CHECK(run_refuses(acl_crops({2, 2}), {image, {corners, {0, 0, 0, 0}}, list_of({1})}, output,
                      {"box 0 is in image 1"}));
    CHECK(run_refuses(acl_crops({2, 2}), {image, {corners, {0, bits(NAN), 0, 0}}, list_of({0})}, output,
                      {"box 0 has a corner"}));
    CHECK(refuses(acl_crops({0, 2}), {image, corners, list_of({0})}, {}, {"0 by 2"}));
    CHECK(refuses(acl_crops({2, 2}), {image, corners, list_of({0, 0})}, {}, {"images"}));
    CHECK(refuses(acl_crops({2, 2}), {TensorInfo({3U, 8U}, 1, QASYMM8, QuantizationInfo(1, 0)), corners, list_of({0})},
                  {}, {"codes"}));
    const TensorInfo bytes({3U, 2U, 2U}, 1, U8, DataLayout::NHWC);
    const auto crops = [](float outside) {
        return call<CropResizeKernel>(In{}, In{1}, Out{}, Interpolation::linear, outside);
    };
    CHECK(refuses(crops(0), {image, corners}, bytes, {"boxes", "S32"}));
    CHECK(refuses(crops(0.5F), {image, list_of({0, 0, 1, 1})}, bytes, {"0.5"}));
    CHECK(refuses(crops(0), {TensorInfo({3U, 8U, 6U, 2U}, 1, U8, DataLayout::NHWC), list_of({0, 0, 1, 1})}, bytes,
                  {"batch of 2"}));
}

TEST_CASE("CropKernel sizes its output by its box") {
    const Tensor image = pixels_of({1U, 3U, 1U, 2U}, {1, 2, 3, 4, 5, 6});
    Tensor boxes = tensor_of<float>({4U, 2U}, {0, 0, 0, 0, 0, 0, 0, 0.5F});
    const Tensor images = tensor_of<std::int32_t>({2U}, {0, 1});
    Tensor crop;
    CropKernel kernel;
    CHECK(mentions(error_from([&] { kernel.configure_output_shape(); }), "CropKernel", "not configured"));
    CHECK(mentions(error_from([&] { kernel.configure(&image, &boxes, &images, &crop, 2); }), "CropKernel", "box is 2"));
    kernel.configure(&image, &boxes, &images, &crop, 1, 0.5F);
    kernel.configure_output_shape();
    CHECK(crop.info()->tensor_shape() == TensorShape(1U, 2U));
    reinterpret_cast<float*>(boxes.buffer())[5] = 1.5F;
    kernel.configure_output_shape();
    crop.allocator()->allocate();
    kernel.run(kernel.window(), {});
    CHECK(values_of<float>(crop) == Reals{0.5F, 6, 5});
}
