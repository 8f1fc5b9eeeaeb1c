#include "../support/doctest.hpp"

#include <weft/acl.hpp>

using namespace arm_compute;

// NOLINTBEGIN(bugprone-lambda-function-name)

/// The description that a statement returns, if any.
#define RETURNED(...) \
    [&]() -> Status { \
        __VA_ARGS__; \
        return {}; \
    }() \
                 .error_description()

/// Both forms of a macro pass the arguments `good`, and refuse `bad`.
#define CHECK_BOTH(name, good, bad) \
    CHECK_NOTHROW(ARM_COMPUTE_ERROR_ON_##name good); \
    CHECK_THROWS_AS(ARM_COMPUTE_ERROR_ON_##name bad, weft::Error); \
    CHECK(RETURNED(ARM_COMPUTE_RETURN_ERROR_ON_##name good).empty()); \
    CHECK_FALSE(RETURNED(ARM_COMPUTE_RETURN_ERROR_ON_##name bad).empty())

namespace {

struct Model {
    enum class Norm { L2_NORM, L2HYS_NORM };

    const Model* info() const { return this; }
    static PhaseType phase_type() { return PhaseType::SIGNED; }
    Norm normalization_type() const { return norm; }
    float l2_hyst_threshold() const { return threshold; }

    Norm norm;
    float threshold;
};

/// What the check of a MultiHOG asks of one.
struct Models {
    std::size_t num_models() const { return all.size(); }
    const Model* model(std::size_t k) const { return &all[k]; }

    std::vector<Model> all;
};

} // namespace

TEST_CASE("ACL's macros check tensors") {
    const TensorInfo bytes(6, 4, Format::U8);
    const TensorInfo chroma(3, 2, Format::UV88);
    const TensorInfo column(1, 4, Format::F16);
    const TensorInfo pixels(TensorShape(3, 5, 4), 1, DataType::BFLOAT16, DataLayout::NHWC);
    const TensorInfo codes(TensorShape(6, 4), 1, DataType::QASYMM8, {0.5F, 3});
    const TensorInfo other_codes(TensorShape(6, 4), 1, DataType::QASYMM8, {0.5F, 4});
    const TensorInfo* const null = nullptr;
    CHECK_BOTH(NULLPTR, (&bytes, &codes), (&bytes, null));
    CHECK_BOTH(MISMATCHING_SHAPES, (&bytes, &codes), (&bytes, null));
    CHECK_BOTH(MISMATCHING_SHAPES, (1U, &bytes, &column), (1U, &bytes, &column, &chroma));
    CHECK_BOTH(MISMATCHING_DIMENSIONS, (bytes.tensor_shape(), TensorShape(6, 4, 1)), (Strides(1, 2), Strides(1, 3)));
    CHECK_BOTH(MISMATCHING_DATA_TYPES, (&bytes, &chroma), (&bytes, &codes));
    CHECK_BOTH(MISMATCHING_DATA_LAYOUT, (&bytes, &codes), (&bytes, &pixels));
    CHECK_BOTH(MISMATCHING_QUANTIZATION_INFO, (&bytes, &codes), (&codes, &other_codes));
    CHECK_BOTH(DATA_TYPE_NOT_IN, (&chroma, DataType::S8, DataType::U8), (null, DataType::U8));
    CHECK_BOTH(DATA_TYPE_CHANNEL_NOT_IN, (&chroma, 2, DataType::U8), (&chroma, 1, DataType::U8));
    CHECK_BOTH(DATA_LAYOUT_NOT_IN, (&pixels, DataLayout::NHWC), (&pixels, DataLayout::NCHW));
    CHECK_BOTH(CHANNEL_NOT_IN, (Channel::G, Channel::R, Channel::G), (Channel::A, Channel::R));
    CHECK_BOTH(CHANNEL_NOT_IN_KNOWN_FORMAT, (Format::NV12, Channel::V), (Format::RGB888, Channel::A));
    CHECK_BOTH(TENSORS_NOT_EVEN, (Format::NV12, &bytes), (Format::YUYV422, &bytes, &chroma));
    CHECK_BOTH(TENSORS_NOT_SUBSAMPLED, (Format::NV12, bytes.tensor_shape(), &chroma),
               (Format::YUYV422, bytes.tensor_shape(), &chroma));
    CHECK_BOTH(TENSOR_NOT_2D, (&bytes), (&pixels));
    CHECK_BOTH(CPU_F16_UNSUPPORTED, (&bytes), (WEFT_ACL_HAS_F16 ? null : &column));
    CHECK_BOTH(CPU_BF16_UNSUPPORTED, (&column), (WEFT_ACL_HAS_BF16 ? null : &pixels));
}

TEST_CASE("ACL's macros check windows, regions and kernels") {
    const TensorShape shape(6, 4);
    const Window whole = calculate_max_window(shape);
    const Window top = whole.split_window(1, 0, 2);
    CHECK_BOTH(MISMATCHING_WINDOWS, (whole, whole), (whole, top));
    CHECK_BOTH(INVALID_SUBWINDOW, (whole, top), (whole, calculate_max_window(TensorShape(7, 4))));
    CHECK_BOTH(WINDOW_NOT_COLLAPSABLE_AT_DIMENSION, (whole, top, 0), (whole, top, 1));
    CHECK_BOTH(WINDOW_DIMENSIONS_GTE, (whole, 2), (whole, 1));
    CHECK_BOTH(COORDINATES_DIMENSIONS_GTE, (Coordinates(1, 2, 0), 2), (Coordinates(1, 2, 1), 2));
    CHECK_BOTH(INVALID_SUBTENSOR, (shape, Coordinates(4, 1), TensorShape(2, 3)),
               (shape, Coordinates(4, 2), TensorShape(2, 3)));
    const ValidRegion inner({1, 1}, {4, 2});
    CHECK_BOTH(INVALID_SUBTENSOR_VALID_REGION, (ValidRegion({}, shape), inner), (inner, ValidRegion({}, shape)));

    const TensorInfo input(shape, Format::U8);
    TensorInfo output;
    NECopyKernel configured;
    configured.configure(&input, &output);
    const NECopyKernel fresh{};
    CHECK_BOTH(UNCONFIGURED_KERNEL, (&configured), (&fresh));

    const Models plain{{{Model::Norm::L2_NORM, 1}, {Model::Norm::L2_NORM, 2}}};
    const Models clipped{{{Model::Norm::L2HYS_NORM, 1}, {Model::Norm::L2HYS_NORM, 2}}};
    CHECK_BOTH(INVALID_MULTI_HOG, (&plain), (&clipped));
}

TEST_CASE("ACL's macros format messages and name places") {
    const int width = 7;
    CHECK(RETURNED(ARM_COMPUTE_RETURN_ERROR_ON_LOC(width % 2 == 1, "f", "a.cpp", 3)) == "in f a.cpp:3: width % 2 == 1");
    CHECK(RETURNED(ARM_COMPUTE_RETURN_ERROR_ON_LOC_MSG(width < 0, "f", "a.cpp", 3, "negative")).empty());
    CHECK(RETURNED(ARM_COMPUTE_RETURN_ERROR_ON_LOC_MSG_VAR(width > 0, "f", "a.cpp", 3, "is %d", width)) ==
          "in f a.cpp:3: is 7");
    CHECK(RETURNED(ARM_COMPUTE_RETURN_ERROR_ON_MSG_VAR(width > 0, "is %d", width)).ends_with(": is 7"));
    CHECK(RETURNED(ARM_COMPUTE_RETURN_ERROR_MSG("never")).ends_with(": never"));
    const Status status = ARM_COMPUTE_CREATE_ERROR(ErrorCode::UNSUPPORTED_EXTENSION_USE, "no F16");
    CHECK(status.error_code() == ErrorCode::UNSUPPORTED_EXTENSION_USE);
    CHECK_THROWS_WITH(ARM_COMPUTE_THROW_ON_ERROR(status), doctest::Contains("no F16"));
    CHECK_THROWS_WITH(ARM_COMPUTE_THROW_ERROR("f", "a.cpp", 3, "bad"), "in f a.cpp:3: bad");
    CHECK_THROWS_WITH(ARM_COMPUTE_THROW_ERROR_VAR("f", "a.cpp", 3, "is %d", width), "in f a.cpp:3: is 7");
    CHECK_THROWS_WITH(ARM_COMPUTE_ERROR_ON_LOC(width > 0, "f", "a.cpp", 3), "in f a.cpp:3: width > 0");
    CHECK_NOTHROW(ARM_COMPUTE_ERROR_ON_LOC_MSG(width < 0, "f", "a.cpp", 3, "negative"));
    CHECK_THROWS_AS(ARM_COMPUTE_THROW(std::out_of_range("far")), std::out_of_range);
    CHECK(ARM_COMPUTE_CONST_ON_ERROR(width < 0, width + 1, "negative") == 8);
    CHECK_THROWS_AS(std::ignore = ARM_COMPUTE_CONST_ON_ERROR(width > 0, 1, "positive"), std::logic_error);
}

// NOLINTEND(bugprone-lambda-function-name)
