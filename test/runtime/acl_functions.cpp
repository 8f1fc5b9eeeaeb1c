#include "../support/doctest.hpp"

#include <weft/acl.hpp>

using namespace arm_compute;

namespace {

/// Bytes that count from 0.
Tensor counting(const TensorShape& shape) {
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(shape, Format::U8));
    tensor.allocator()->allocate();
    std::iota(tensor.buffer(), tensor.buffer() + shape.total_size(), std::uint8_t{0});
    return tensor;
}

std::vector<int> bytes_of(const Tensor& tensor) {
    return {tensor.buffer(), tensor.buffer() + tensor.info()->total_size()};
}

} // namespace

TEST_CASE("NESplit cuts equal parts, or those that the outputs have") {
    const Tensor input = counting({4, 2});
    Tensor first;
    Tensor second;
    NESplit split;
    split.configure(&input, {&first, &second}, 0);
    first.allocator()->allocate();
    CHECK_THROWS_AS(split.run(), weft::Error);
    CHECK(bytes_of(first) == std::vector{0, 0, 0, 0});
    second.allocator()->allocate();
    split.run();
    CHECK(second.info()->tensor_shape() == TensorShape(2, 2));
    CHECK(bytes_of(first) == std::vector{0, 1, 4, 5});
    CHECK(bytes_of(second) == std::vector{2, 3, 6, 7});

    first = counting({1, 2});
    second = counting({3, 2});
    split.configure(&input, {&first, &second}, 0);
    split.run();
    CHECK(bytes_of(first) == std::vector{0, 4});
    CHECK(bytes_of(second) == std::vector{1, 2, 3, 5, 6, 7});
}

TEST_CASE("NEUnstack drops an axis") {
    const Tensor input = counting({2, 3, 2});
    Tensor first;
    Tensor second;
    Tensor spare;
    NEUnstack unstack;
    unstack.configure(&input, {&first, &second}, -2);
    first.allocator()->allocate();
    second.allocator()->allocate();
    unstack.run();
    CHECK(first.info()->tensor_shape() == TensorShape(2, 2));
    CHECK(bytes_of(first) == std::vector{0, 1, 6, 7});
    CHECK(bytes_of(second) == std::vector{2, 3, 8, 9});

    first = Tensor();
    second = Tensor();
    unstack.configure(&input, {&first, &second, &spare}, 0);
    CHECK(second.info()->tensor_shape() == TensorShape(3, 2));
    CHECK_FALSE(spare.info()->tensor_shape().is_set());
}

TEST_CASE("NESplit and NEUnstack refuse bad arguments, and change nothing") {
    const Tensor input = counting({5, 2});
    const TensorInfo no_rows(5, 0, Format::U8);
    TensorInfo a;
    TensorInfo b;
    TensorInfo row(5, 1, Format::U8);
    const auto says = [](const Status& status, const char* words) {
        return test::mentions(status.error_description(), words);
    };
    CHECK(NESplit::validate(input.info(), {&a, &b}, 1));
    CHECK(says(NESplit::validate(input.info(), {&a, &b}, 0), "NESplit: the 2 outputs take 4 along axis 0"));
    CHECK(says(NESplit::validate(input.info(), {&row}, 1), "wanted all of the input's 2"));
    CHECK(says(NESplit::validate(input.info(), {&a, &b}, 6), "axis is 6"));
    CHECK(says(NESplit::validate(input.info(), {&a, &a}, 1), "twice"));
    CHECK(says(NESplit::validate(input.info(), {&a, nullptr}, 1), "null"));
    CHECK(says(NESplit::validate(input.info(), {}, 1), "no output"));
    CHECK(says(NEUnstack::validate(nullptr, {&a}, 0), "null"));
    CHECK(says(NEUnstack::validate(input.info(), {&a}, -3), "NEUnstack: axis is -3; wanted -2 to 1"));
    CHECK(says(NEUnstack::validate(&no_rows, {&a}, 1), "empty"));

    Tensor shapeless;
    Tensor wrong = counting({4, 1});
    NEUnstack unstack;
    CHECK_THROWS_AS(unstack.configure(&input, {&shapeless, &wrong}, 1), weft::Error);
    CHECK_FALSE(shapeless.info()->tensor_shape().is_set());
    CHECK_THROWS_WITH(unstack.run(), doctest::Contains("not configured"));
}

TEST_CASE("functions take ACL's older lists of arguments") {
    const Tensor input = counting({4, 1});
    Tensor output = counting({4, 1});
    NEThreshold threshold;
    threshold.configure(&input, &output, 1, 7, 9, ThresholdType::RANGE, 2);
    threshold.run();
    CHECK(bytes_of(output) == std::vector{7, 9, 9, 7});

    output = counting({2, 1});
    NEScale scale;
    scale.configure(&input, &output, InterpolationPolicy::NEAREST_NEIGHBOR, BorderMode::REPLICATE);
    scale.run();
    CHECK(bytes_of(output) == std::vector{1, 3});
    scale.configure(&input, &output, InterpolationPolicy::NEAREST_NEIGHBOR, BorderMode::REPLICATE, PixelValue(),
                    SamplingPolicy::TOP_LEFT);
    scale.run();
    CHECK(bytes_of(output) == std::vector{0, 2});

    const TensorInfo sums(TensorShape(4, 2), 1, DataType::S32);
    const TensorInfo codes(TensorShape(4, 2), 1, DataType::QSYMM16);
    CHECK(NEGEMMLowpQuantizeDownInt32ToInt16ScaleByFixedPoint::validate(&sums, nullptr, &codes));
    CHECK(NEGEMMLowpQuantizeDownInt32ToInt16ScaleByFixedPoint::validate(&sums, nullptr, &codes, -900, 900));
    CHECK_FALSE(NEGEMMLowpQuantizeDownInt32ToInt16ScaleByFixedPoint::validate(&sums, nullptr, &codes, 9, 2));
    CHECK_FALSE(NEGEMMLowpQuantizeDownInt32ToUint8ScaleByFixedPoint::validate(&sums, nullptr, &codes));
}
