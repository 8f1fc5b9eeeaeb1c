#include "../support/doctest.hpp"

#include <weft/acl.hpp>

#include <vector>

using namespace arm_compute;

namespace {

// Would be ambiguous if the header let weft's own names through.
struct Error {};
static_assert(std::is_empty_v<Error>);

/// A kernel as ACL's users write them.
class AddOne : public INEKernel {
public:
    const char* name() const override { return "AddOne"; }

    static Status validate(const ITensorInfo* info) {
        ARM_COMPUTE_RETURN_ERROR_ON(info->data_type() != DataType::U8);
        return {};
    }

    void configure(ITensor* tensor) {
        ARM_COMPUTE_ERROR_ON_NULLPTR(tensor);
        ARM_COMPUTE_ERROR_THROW_ON(validate(tensor->info()));
        tensor_ = tensor;
        INEKernel::configure(calculate_max_window(*tensor->info(), Steps()));
    }

    void run(const Window& window, const ThreadInfo& info) override {
        ARM_COMPUTE_UNUSED(info);
        ARM_COMPUTE_ERROR_ON_UNCONFIGURED_KERNEL(this);
        ARM_COMPUTE_ERROR_ON_INVALID_SUBWINDOW(INEKernel::window(), window);
        Iterator element(tensor_, window);
        execute_window_loop(window, [&](const Coordinates& /*at*/) { ++*element.ptr(); }, element);
    }

private:
    ITensor* tensor_ = nullptr;
};

Status validate_pair(const ITensorInfo& info, const ITensorInfo* other) {
    ARM_COMPUTE_RETURN_ERROR_ON_NULLPTR(other);
    ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_CHANNEL_NOT_IN(other, 1, DataType::U8, DataType::S16);
    ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_SHAPES(&info, other);
    ARM_COMPUTE_RETURN_ERROR_ON_MISMATCHING_DATA_TYPES(&info, other);
    return {};
}

Status require_type(const ITensor& tensor, DataType type) {
    ARM_COMPUTE_RETURN_ERROR_ON_DATA_TYPE_NOT_IN(&tensor, type);
    return {};
}

} // namespace

TEST_CASE("a user's own kernel") {
    std::vector<std::uint8_t> values{0, 1, 254};
    Tensor tensor;
    tensor.allocator()->init(TensorInfo(TensorShape(3U), Format::U8));
    tensor.allocator()->import_memory(values.data());
    AddOne kernel;
    CHECK_THROWS_AS(kernel.run(Window(), {}), std::runtime_error);
    CHECK_THROWS_AS(kernel.configure(nullptr), std::runtime_error);
    const TensorInfo floats(TensorShape(3U), Format::F32);
    CHECK(test::mentions(AddOne::validate(&floats).error_description(), "validate", "DataType::U8"));
    kernel.configure(&tensor);
    NEScheduler::get().schedule(&kernel, Window::DimY);
    CHECK(values == std::vector<std::uint8_t>{1, 2, 255});
}

TEST_CASE("ACL's functions chain: configure, allocate, fill, run") {
    Tensor pixels;
    Tensor planes;
    Tensor level;
    Tensor distance;
    Tensor chosen;
    pixels.allocator()->init(TensorInfo(TensorShape(2U, 3U), 1, DataType::U8));
    level.allocator()->init(TensorInfo(TensorShape(3U, 2U), 1, DataType::U8));
    NEPermute permute;
    NEAbsoluteDifference difference;
    NESelect select;
    REQUIRE(NEPermute::validate(pixels.info(), planes.info(), PermutationVector(1U, 0U)));
    permute.configure(&pixels, &planes, PermutationVector(1U, 0U));
    difference.configure(&planes, &level, &distance);
    select.configure(&distance, &planes, &distance, &chosen);
    for (Tensor* tensor : {&pixels, &planes, &level, &distance, &chosen}) {
        tensor->allocator()->allocate();
    }
    std::copy_n("\1\2\3\4\5\6", 6, pixels.buffer());
    std::fill_n(level.buffer(), 6, 3);
    permute.prepare();
    for (IFunction* function : std::initializer_list<IFunction*>{&permute, &difference, &select}) {
        function->run();
    }
    CHECK(std::vector<int>(chosen.buffer(), chosen.buffer() + 6) == std::vector{1, 0, 5, 2, 4, 6});
    CHECK(!NEComplexPixelWiseMultiplication::validate(pixels.info(), pixels.info(), pixels.info()));
}

TEST_CASE("ACL's helpers and validation macros") {
    TensorShape shape(3U, 4U, 2U);
    permute(shape, PermutationVector(1U, 2U, 0U));
    TensorInfo info;
    CHECK(auto_init_if_empty(info, shape, 1, DataType::S16));
    CHECK(!auto_init_if_empty(info, TensorShape(9U), 1, DataType::U8));
    CHECK(info.tensor_shape() == TensorShape(4U, 2U, 3U));

    const auto error = [&](const TensorInfo& other) { return validate_pair(info, &other).error_description(); };
    CHECK(validate_pair(info, &info));
    CHECK(!validate_pair(info, nullptr));
    CHECK(test::mentions(error({shape, 1, DataType::F32}), "DataType::U8, DataType::S16"));
    CHECK(test::mentions(error({TensorShape(9U), 1, DataType::S16}), "shapes differ"));
    CHECK(test::mentions(error({shape, 1, DataType::U8}), "types differ"));

    const Tensor empty;
    CHECK_THROWS_AS(ARM_COMPUTE_ERROR_ON_MISMATCHING_SHAPES(&empty, &info), std::runtime_error);
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR_ON_MSG_VAR(info.dimension(0) > 3, "width %d", 4), doctest::Contains("width 4"));
}

TEST_CASE("ACL's macros for formats and types") {
    Tensor image;
    image.allocator()->init(TensorInfo(4, 2, Format::RGB888));
    CHECK_NOTHROW(ARM_COMPUTE_ERROR_ON_FORMAT_NOT_IN(&image, Format::U8, Format::RGB888));
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR_ON_FORMAT_NOT_IN(&image, Format::U8), doctest::Contains("Format::U8"));
    CHECK_NOTHROW(ARM_COMPUTE_ERROR_ON_DATA_TYPE_NOT_IN(image.info(), DataType::F32, DataType::U8));
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR_ON_DATA_TYPE_NOT_IN(&image, DataType::F32), doctest::Contains("DataType::F32"));
    CHECK_THROWS_WITH(ARM_COMPUTE_EXIT_ON_MSG_VAR(!image.buffer(), "no %s", "memory"), doctest::Contains("no memory"));
    CHECK(require_type(image, DataType::U8));
    CHECK(!require_type(image, DataType::S8));
}

TEST_CASE("any Dimensions are permuted, and a layout names its axes") {
    Coordinates position(-1, 5);
    permute(position, PermutationVector(2U, 0U, 1U));
    CHECK(position == Coordinates(0, -1, 5));
    PermutationVector twice(1U, 2U, 0U);
    permute(twice, twice);
    CHECK(twice == PermutationVector(2U, 0U, 1U));

    const auto axes = [](DataLayout layout) {
        using enum DataLayoutDimension;
        return std::array{
            get_data_layout_dimension_index(layout, WIDTH), get_data_layout_dimension_index(layout, HEIGHT),
            get_data_layout_dimension_index(layout, CHANNEL), get_data_layout_dimension_index(layout, BATCHES)};
    };
    CHECK(axes(DataLayout::NCHW) == std::array<std::size_t, 4>{0, 1, 2, 3});
    CHECK(axes(DataLayout::NHWC) == std::array<std::size_t, 4>{1, 2, 0, 3});
    CHECK_THROWS_WITH(axes(DataLayout::UNKNOWN), doctest::Contains("UNKNOWN"));
    CHECK(utility::tolower("--Size=A4") == "--size=a4");
}

TEST_CASE_TEMPLATE("half and bfloat16 compute like numbers, and round to nearest", Number, half, bfloat16) {
    using Limits = std::numeric_limits<Number>;
    const Number one(1);
    const Number three(3.0);
    const Number result = -(three * three - one) / (one + one);
    CHECK(result == -4.0F);
    CHECK(std::abs(result) * 0.25F == one);
    CHECK(one + Limits::epsilon() > one);
    CHECK(one + Limits::epsilon() / Number(2) == one);
    CHECK(Limits::min() * Limits::epsilon() == Limits::denorm_min());
    CHECK(Limits::lowest() + Limits::lowest() == -Limits::infinity());
    CHECK(Limits::max() == std::ldexp(2 - Limits::epsilon(), Limits::max_exponent - 1));
    CHECK(std::isnan(Limits::quiet_NaN()));

    const PixelValue expected(3, weft::data_type_of<Number>);
    CHECK(PixelValue(three).value.u64 == expected.value.u64);
    CHECK(expected.get<Number>() == 3);
}

TEST_CASE("a shape may be given its rank before its sizes") {
    TensorShape shape;
    shape.set_num_dimensions(2);
    shape.set(0, 5).set(1, 4);
    CHECK(shape == TensorShape(5, 4));
    CHECK(shape.total_size() == 20);
}
