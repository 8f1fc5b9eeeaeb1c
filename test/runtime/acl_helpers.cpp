#include "../support/doctest.hpp"

#include <weft/acl.hpp>

using namespace arm_compute;
using namespace misc::shape_calculator;

TEST_CASE("shapes lose, join and gain axes") {
    TensorShape shape(2, 3, 4, 5);
    CHECK(shape.total_size_lower(3) == 24);
    CHECK(shape.collapsed_from(1) == TensorShape(2, 60));
    CHECK(shape.collapsed_from(1).rank() == 2);
    shape.collapse(2, 1);
    CHECK(shape == TensorShape(2, 12, 5));
    shape.shift_right(2);
    CHECK(shape == TensorShape(1, 1, 2, 12, 5));
    CHECK_THROWS_WITH(shape.shift_right(2), doctest::Contains("at most 6"));
    CHECK_THROWS_WITH(shape.collapse(4, 3), doctest::Contains("past the sixth"));
    CHECK_THROWS_WITH(shape.remove_dimension(6), doctest::Contains("0 to 5"));
    shape.remove_dimension(2);
    CHECK(shape == TensorShape(1, 1, 12, 5));
    CHECK(shape.rank() == 4);
    CHECK(calculate_unstack_shape(TensorShape(7), 0).rank() == 0);
    CHECK(calculate_unstack_shape(TensorShape(7), 0).total_size() == 1);
    CHECK(TensorShape(4).set(2, 1, false).num_dimensions() == 3);
    CHECK(TensorShape(4).set(2, 1, false, false).num_dimensions() == 1);
    CHECK(TensorShape(SIZE_MAX / 2, 4).collapsed_from(0)[0] == SIZE_MAX);

    Coordinates position(2, 3, 4);
    position.remove(0);
    CHECK(position == Coordinates(3, 4));
    position.collapse_from(0);
    CHECK(position == Coordinates(12));
    CHECK(position[1] == 0);
}

TEST_CASE("an info is completed where it is unknown") {
    TensorInfo info;
    info.set_data_layout(DataLayout::UNKNOWN);
    CHECK_THROWS_AS(info.dimension(DataLayoutDimension::WIDTH), weft::Error);
    for (const bool is_first : {true, false}) {
        CHECK(set_shape_if_empty(info, TensorShape(3, is_first ? 8 : 9, 5)) == is_first);
        CHECK(set_data_type_if_unknown(info, is_first ? DataType::QASYMM8 : DataType::F32) == is_first);
        CHECK(set_data_layout_if_unknown(info, is_first ? DataLayout::NHWC : DataLayout::NCHW) == is_first);
        CHECK(set_quantization_info_if_empty(info, {0.5F, is_first ? 3 : 4}) == is_first);
    }
    CHECK_FALSE(set_format_if_unknown(info, Format::S16));
    CHECK(to_string(info) == "QASYMM8 (3,8,5) NHWC, scale 0.5, offset 3");
    CHECK(info.dimension(DataLayoutDimension::WIDTH) == 8);
    info.init(1, DataType::UNKNOWN);
    CHECK(set_format_if_unknown(info, Format::RGB888));
    CHECK(info.element_size() == 3);
    info.init(Format::S16);
    CHECK(info.data_type() == DataType::S16);
}

TEST_CASE("indices and multiples") {
    CHECK(index2coords({2, 3, 4}, 15) == Coordinates(1, 1, 2));
    CHECK(coords2index({2, 3, 4}, {1, 1, 2}) == 15);
    CHECK_THROWS_WITH(index2coords({2, 3}, 6), doctest::Contains("index is 6"));
    CHECK(ceil_to_multiple(17U, 8) == 24);
    CHECK(ceil_to_multiple(16, 8) == 16);
    CHECK(floor_to_multiple(17, 8) == 16);
    CHECK(DIV_CEIL(17, 8) == 3);
    CHECK_THROWS_WITH(ceil_to_multiple(3, 0), doctest::Contains("divisor is 0"));
    Coordinates axes(-1, 2, -4);
    CHECK(convert_negative_axis(axes, 4) == Coordinates(3, 2, 0));
    CHECK(utility::clamp<int, std::uint8_t>(300) == 255);
    CHECK(utility::endswith(lower_string("A.PPM"), ".ppm"));
}

TEST_CASE("facts and names of types and formats") {
    CHECK(element_size_from_data_type(DataType::QSYMM16) == 2);
    CHECK(is_data_type_float(DataType::F16));
    CHECK(is_data_type_quantized_symmetric(DataType::QSYMM8_PER_CHANNEL));
    CHECK_FALSE(is_data_type_quantized_symmetric(DataType::QASYMM16));
    CHECK(is_data_type_quantized_per_channel(DataType::QSYMM8_PER_CHANNEL));
    CHECK(is_data_type_quantized_asymmetric_signed(DataType::QASYMM8_SIGNED));
    CHECK(std::get<0>(get_min_max(DataType::QASYMM8_SIGNED)).get<std::int8_t>() == -128);
    CHECK(std::get<0>(get_min_max(DataType::F16)).get<half>() == -65504.0F);
    CHECK_THROWS_AS(get_min_max(DataType::UNKNOWN), weft::Error);
    CHECK(num_planes_from_format(Format::NV12) == 2);
    CHECK(num_channels_from_format(Format::NV12) == 0);
    CHECK(num_channels_from_format(Format::RGB888) == 3);
    CHECK(pixel_size_from_format(Format::YUYV422) == 2);
    CHECK(data_type_from_format(Format::RGBA8888) == DataType::U8);
    CHECK(string_from_data_type(DataType::QASYMM8) == "QASYMM8");
    CHECK(string_from_format(Format::UYVY422) == "UYVY422");
    CHECK(string_from_data_layout(DataLayout::NHWC) == "NHWC");
    CHECK(string_from_activation_func(ActivationLayerInfo::ActivationFunction::HARD_SIGMOID) == "HARD_SIGMOID");
    CHECK(string_from_border_mode(BorderMode::REPLICATE) == "REPLICATE");
    CHECK(string_from_norm_type(NormType::CROSS_MAP) == "CROSS_MAP");
    CHECK(string_from_pooling_type(PoolingType::AVG) == "AVG");
    CHECK_THROWS_WITH(string_from_format(test::unlisted<Format>()), doctest::Contains("99"));
}

TEST_CASE("single numbers are quantised") {
    const QuantizationInfo info(0.25F, 10);
    CHECK(quantize_qasymm8(0.625F, info) == 13);
    CHECK(quantize_qasymm8(0.625F, info.uniform(), RoundingPolicy::TO_NEAREST_EVEN) == 12);
    CHECK(quantize_qasymm8(1e30F, info) == 255);
    CHECK(quantize_qasymm8(std::nanf(""), info) == 10);
    CHECK(quantize_qasymm8_signed(-3.2F, info, RoundingPolicy::TO_ZERO) == -2);
    CHECK(quantize_qasymm16(100, info) == 410);
    CHECK(quantize_qsymm16(-9000, info) == -32768);
    CHECK(quantize_qsymm8(-0.375F, info) == -2);
    CHECK(quantize_qsymm8_per_channel(3, std::vector{1.0F, 0.5F}, 1) == 6);
    CHECK(Qasymm8QuantizationHelper<std::int8_t>::quantize(-100, info) == -128);
    CHECK(Qasymm8QuantizationHelper<>::dequantize(2, info) == -2);
    CHECK(dequantize_qasymm8(3, info) == -1.75F);
    CHECK(dequantize_qasymm8_signed(-2, info) == -3);
    CHECK(dequantize_qasymm16(410, info) == 100);
    CHECK(dequantize_qsymm8(-2, info) == -0.5F);
    CHECK(dequantize_qsymm16(400, info) == 100);
    CHECK(arm_compute::round(-3.5F, RoundingPolicy::TO_NEAREST_EVEN) == -4);
    CHECK(get_softmax_output_quantization_info(DataType::QASYMM8_SIGNED, true).uniform() ==
          UniformQuantizationInfo{0.0625F, 127});
    CHECK(get_softmax_output_quantization_info(DataType::QASYMM8, false) == QuantizationInfo(0.00390625F, 0));
    CHECK(get_softmax_output_quantization_info(DataType::QASYMM8, true) == QuantizationInfo(0.0625F, 255));
    CHECK(QuantizationInfo().uniform().empty());
    CHECK_THROWS_WITH(quantize_qasymm8(1, QuantizationInfo()), doctest::Contains("scale is 0"));
    CHECK_THROWS_WITH(quantize_qsymm8_per_channel(1, info, 1), doctest::Contains("channel is 1"));
    CHECK_THROWS_AS(arm_compute::round(1, test::unlisted<RoundingPolicy>()), weft::Error);
}

TEST_CASE("multipliers become fixed-point numbers") {
    using namespace quantization;
    std::pair<std::int32_t, std::int32_t> got;
    CHECK(calculate_quantized_multiplier_less_than_one(0.3F, &got.first, &got.second));
    CHECK(got == std::pair(1288490240, 1));
    CHECK(calculate_quantized_multiplier(0x1p-20F, &got.first, &got.second));
    CHECK(got == std::pair(1 << 30, 19));
    CHECK(calculate_quantized_multiplier(0x1p-40F, &got.first, &got.second));
    CHECK(got == std::pair(0, 0));
    CHECK(calculate_quantized_multiplier_greater_than_one(6, &got.first, &got.second));
    CHECK_FALSE(calculate_quantized_multiplier_greater_than_one(0.5F, &got.first, &got.second));
    CHECK_FALSE(calculate_quantized_multiplier_less_than_one(2, &got.first, &got.second));
    CHECK_FALSE(calculate_quantized_multiplier(-1, &got.first, &got.second));
    CHECK_FALSE(calculate_quantized_multiplier(1, &got.first, nullptr));
    CHECK(got == std::pair(3 << 29, 3));
    CHECK(multiply_by_quantized_multiplier(-7, got.first, got.second) == -42);
    for (const auto& [value, quarter] : {std::pair(1, 1), {5, 2}, {-5, -1}, {6, 2}, {-6, -2}}) {
        CHECK(multiply_by_quantized_multiplier(value, 1 << 30, -1) == quarter);
    }
    CHECK(saturating_rounding_doubling_highmul(INT32_MIN, INT32_MIN) == INT32_MAX);
    CHECK(saturating_rounding_multiply_by_pow2(40, -3) == INT32_MIN);
    CHECK_THROWS_AS(rounding_divide_by_pow2(1, -1), weft::Error);

    GEMMLowpOutputStageInfo stage;
    CHECK(calculate_quantized_multipliers(0.5F, std::vector{1.0F, 8.0F}, 2.0F, stage));
    CHECK_FALSE(calculate_quantized_multipliers(0.5F, std::vector{1.0F, -1.0F}, 1.0F, stage));
    CHECK_FALSE(calculate_quantized_multipliers({}, 1.0F, 1.0F, stage));
    CHECK(stage.gemmlowp_multipliers == std::vector{1 << 30, 1 << 30});
    CHECK(stage.gemmlowp_shifts == std::vector{1, -2});
    CHECK(stage.gemmlowp_shift == 1);
    CHECK(get_min_max_values_from_quantized_data_type(DataType::QSYMM16) == std::pair(-32768, 32767));
    CHECK_THROWS_AS(get_min_max_values_from_quantized_data_type(DataType::F32), weft::Error);
}

TEST_CASE("the shapes of layers") {
    const TensorInfo input(TensorShape(8, 18, 12, 4), 1, DataType::F32, DataLayout::NHWC);
    const TensorInfo weights(TensorShape(8, 5, 3, 6), 1, DataType::F32, DataLayout::NHWC);
    const PadStrideInfo same =
        calculate_same_pad(input.tensor_shape(), weights.tensor_shape(), {2, 2}, DataLayout::NHWC);
    CHECK(Coordinates(same.pad_left(), same.pad_right(), same.pad_top(), same.pad_bottom()) == Coordinates(1, 2, 0, 1));
    CHECK(compute_deep_convolution_shape(input, weights, same) == TensorShape(6, 9, 6, 4));
    CHECK(compute_depthwise_convolution_shape(input, weights, {}, 2, {2, 1}) == TensorShape(16, 10, 10, 4));
    CHECK(compute_deconvolution_output_shape(deconvolution_output_dimensions(18, 12, 5, 3, same), input, weights) ==
          TensorShape(6, 36, 24, 4));
    const PadStrideInfo rounding_up(2, 2, 0, 0, DimensionRoundingType::CEIL);
    CHECK(compute_pool_shape(input, PoolingLayerInfo(PoolingType::MAX, 3, DataLayout::NHWC, rounding_up)) ==
          TensorShape(8, 9, 6, 4));
    // The layer drops a window that starts past the image.
    const PoolingLayerInfo overhanging(PoolingType::MAX, 2, DataLayout::NCHW,
                                       {2, 2, 1, 1, DimensionRoundingType::CEIL});
    CHECK(compute_pool_shape(TensorInfo(5, 5, Format::F32), overhanging) == TensorShape(3, 3));
    CHECK(compute_pool_shape(input, PoolingLayerInfo(PoolingType::AVG, DataLayout::NHWC)) == TensorShape(8, 1, 1, 4));
    CHECK(compute_roi_align_shape(input, TensorInfo(5, 7, Format::F32), {2, 3, 1}) == TensorShape(8, 2, 3, 7));
    CHECK(compute_upsample_shape(input, {2, 3}) == TensorShape(8, 36, 36, 4));
    CHECK(compute_reorg_output_shape(input, 2) == TensorShape(32, 9, 6, 4));
    CHECK(compute_depth_to_space_shape(&input, 2) == TensorShape(2, 36, 24, 4));
    CHECK(compute_batch_to_space_shape(&input, 2, 1) == TensorShape(8, 36, 12, 2));
    CHECK(compute_space_to_batch_shape(&input, 4, 2, {1, 0}, {1, 0}) == TensorShape(8, 5, 6, 32));
    CHECK_THROWS_WITH(scaled_dimensions(2, 9, 3, 3, {}), doctest::Contains("padded length of 2"));
    CHECK_THROWS_AS(scaled_dimensions(9, 9, 3, 3, {0, 1}), weft::Error);
    CHECK(scaled_dimensions(2, 9, 3, 3, {2, 2, 0, 0, DimensionRoundingType::CEIL}) == std::pair(1U, 4U));
    TensorShape permuted(2, 1, 2);
    permute(permuted, PermutationVector(2, 0, 1));
    CHECK(permuted.num_dimensions() == 3);
    CHECK_THROWS_AS(deconvolution_output_dimensions(1, 1, 1, 1, {1, 1, 1, 1}), weft::Error);
    CHECK_THROWS_AS(calculate_same_pad({}, {3, 3}, {}), weft::Error);
}

TEST_CASE("the shapes of moved data") {
    const TensorShape shape(6, 5, 4, 3);
    const TensorInfo input(shape, Format::U8);
    CHECK(compute_permutation_output_shape(input, {2, 0, 1}) == TensorShape(4, 6, 5, 3));
    CHECK(compute_transposed_shape(input) == TensorShape(5, 6, 4, 3));
    CHECK(compute_flatten_shape(&input) == TensorShape(120, 3));
    CHECK(compute_rnn_shape(&input, 2) == TensorShape(6, 2, 4, 3));
    CHECK(compute_padded_shape(shape, {{1, 2}, {0, 3}}) == TensorShape(9, 8, 4, 3));
    CHECK(compute_tiled_shape(shape, {2, 1, 3}) == TensorShape(12, 5, 12, 3));
    CHECK(compute_slice_shape(shape, {1, 2}, {4, -1}) == TensorShape(3, 3, 4, 3));
    CHECK(compute_strided_slice_shape(input, {0, 1}, {5, 2}, {2, 1}, 0, 0, 2) == TensorShape(3, 4, 3));
    CHECK(compute_split_shape(&input, 0, 3) == TensorShape(2, 5, 4, 3));
    CHECK_FALSE(compute_split_shape(&input, 1, 3).is_set());
    CHECK(compute_stack_shape(input, 1, 7) == TensorShape(6, 7, 5, 4, 3));
    CHECK(compute_gather_shape(shape, TensorShape(9), 1) == TensorShape(6, 9, 4, 3));
    CHECK(compute_reduced_shape(shape, 1) == TensorShape(6, 1, 4, 3));
    CHECK(calculate_reduce_mean_shape(&input, {0, -2}, false) == TensorShape(5, 3));
    const TensorShape other(6, 2, 4, 3);
    CHECK(calculate_concatenate_shape(std::vector{&shape, &other}, 1) == TensorShape(6, 7, 4, 3));
    CHECK_THROWS_WITH(calculate_concatenate_shape(std::vector{&shape, &other}, 0), doctest::Contains("input 1"));
    CHECK_THROWS_WITH(compute_flatten_shape(nullptr), doctest::Contains("null"));
}
