// Prints what ACL's helper functions give, for the two libraries to agree on.

#include "arm_compute/core/AccessWindowAutoPadding.h"
#include "arm_compute/core/AccessWindowStatic.h"
#include "arm_compute/core/Utils.h"
#include "arm_compute/core/WindowIterator.h"
#include "arm_compute/core/utils/misc/ShapeCalculator.h"
#include "arm_compute/core/utils/quantization/AsymmHelpers.h"
#include "report.hpp"

using namespace report;

namespace {

TensorInfo floats(const TensorShape& shape, DataLayout layout = DataLayout::NCHW) {
    return {shape, 1, DataType::F32, layout};
}

void change_windows() {
    const TensorInfo info = floats(TensorShape(21U, 7U, 3U, 2U));
    const BorderSize border(1, 2, 3, 1);
    const Window whole = calculate_max_window(info, Steps(4));
    line("windows", text(whole.shape()), text(whole.shift_dimensions(2)),
         text(calculate_max_enlarged_window(info, Steps(4, 2), border)));
    for (const bool skips : {false, true}) {
        line("horizontal",
             text(calculate_max_window_horizontal(floats(TensorShape(21U, 7U)), Steps(8), skips, border)));
    }
    Window moved = whole;
    moved.shift(0, 8);
    moved.adjust(1, 2, true);
    moved.adjust(2, -1, false);
    moved.scale(0, 0.5F);
    line("moved", text(moved), text(whole.broadcast_if_dimension_le_one(TensorShape(21U, 1U, 3U))));
    line("collapsed", text(whole.collapse(whole, 2)), text(whole.collapse_if_possible(whole, 1, 3)),
         text(moved.collapse_if_possible(whole, 1)));
    Window slice = moved.first_slice_window_2D();
    do {
        line("slice", text(slice));
    } while (moved.slide_window_slice_2D(slice));

    const auto visit = [](const Coordinates& at) { std::cout << listed(Coordinates(at.x(), at.y(), at.z())); };
    const auto announce = [](auto start, auto end) { line("row", start, end); };
    create_window_iterator(whole, Coordinates(2, 5, 0), Coordinates(3, 2, 1), visit).iterate_3D(announce);
    create_window_iterator(whole, Coordinates(1, 1), Coordinates(3, 1), visit).iterate_2D(announce);
}

void pad_tensors() {
    const BorderSize border(1);
    for (const int offset : {0, -1, -3}) {
        for (const bool is_frozen : {false, true}) {
            TensorInfo info = floats(TensorShape(21U, 7U, 3U));
            info.extend_padding(PaddingSize(0, 2, 1, 1));
            info.set_is_resizable(!is_frozen);
            Window window = calculate_max_window(info, Steps(4));
            const bool has_shrunk =
                update_window_and_padding(window, AccessWindowRectangle(&info, offset, offset, 6, 3));
            line("rectangle", has_shrunk, text(window), text(info.padding()), info.total_size());
        }
    }
    TensorInfo small = floats(TensorShape(21U, 7U, 3U));
    TensorInfo large = floats(TensorShape(42U, 7U, 3U));
    TensorInfo table = floats(TensorShape(5U, 4U));
    Window window = calculate_max_window(small, Steps(8), true, border);
    AccessWindowVertical column(&small, -1, 3);
    AccessWindowHorizontal doubled(&large, 0, 16, 2);
    AccessWindowStatic all(&table, -2, 0, 8, 5);
    update_window_and_padding(window, column, doubled, all);
    line("padding", text(small.padding()), text(large.padding()), text(table.padding()));
    line("valid", text(doubled.compute_valid_region(window, large.valid_region(), true, border)),
         text(all.compute_valid_region(window, table.valid_region())));
    table.set_is_resizable(false);
    const bool has_shrunk = update_window_and_padding(window, AccessWindowStatic(&table, 0, 0, 11, 4));
    line("static", has_shrunk, text(window));
    for (const TensorShape& shape : {TensorShape(9U), TensorShape(9U, 5U, 2U)}) {
        TensorInfo info;
        const std::size_t bytes = info.init_auto_padding(shape, Format::S16);
        line("automatic", bytes, text(info.padding()), info.offset_first_element_in_bytes());
        line("reset", info.reset_padding().total_size());
    }
}

void change_shapes() {
    const TensorShape shape(2U, 3U, 4U, 5U);
    for (unsigned axis = 0; axis < 4; ++axis) {
        TensorShape removed = shape;
        TensorShape collapsed = shape;
        TensorShape shifted = shape;
        removed.remove_dimension(axis);
        collapsed.collapse(2, axis);
        shifted.shift_right(axis % 3);
        line("shapes", text(removed), text(collapsed), text(shifted), text(shape.collapsed_from(axis)),
             shape.total_size_lower(axis));
    }
    line("index", listed(index2coords(shape, 77)), coords2index(shape, Coordinates(1, 2, 0, 3)));
    line("multiples", ceil_to_multiple(17, 8), floor_to_multiple(17, 8), DIV_CEIL(16, 8), wrap_around(-1, 4));
}

void calculate_layer_shapes(DataLayout layout) {
    using namespace misc::shape_calculator;
    const bool is_planar = layout == DataLayout::NCHW;
    const TensorInfo input = floats(is_planar ? TensorShape(18U, 12U, 8U, 4U) : TensorShape(8U, 18U, 12U, 4U), layout);
    const TensorInfo weights = floats(is_planar ? TensorShape(5U, 3U, 8U, 6U) : TensorShape(8U, 5U, 3U, 6U), layout);
    for (const auto rounding : {DimensionRoundingType::FLOOR, DimensionRoundingType::CEIL}) {
        const PadStrideInfo info(2, 3, 1, 0, 2, 1, rounding);
        const PadStrideInfo same =
            calculate_same_pad(input.tensor_shape(), weights.tensor_shape(), info, layout, Size2D(2, 1), rounding);
        line("same", same.pad_left(), same.pad_right(), same.pad_top(), same.pad_bottom());
        line("layers", text(compute_deep_convolution_shape(input, weights, info)),
             text(compute_depthwise_convolution_shape(input, weights, info, 2, Size2D(2, 1))),
             text(compute_pool_shape(input, PoolingLayerInfo(PoolingType::MAX, 4, layout, info))),
             text(compute_deconvolution_output_shape(deconvolution_output_dimensions(18, 12, 5, 3, info), input,
                                                     weights)));
    }
    line("images", text(compute_pool_shape(input, PoolingLayerInfo(PoolingType::AVG, layout))),
         text(compute_upsample_shape(input, Size2D(2, 3))), text(compute_reorg_output_shape(input, 2)),
         text(compute_roi_align_shape(input, floats(TensorShape(5U, 7U)), ROIPoolingLayerInfo(2, 3, 1))),
         text(compute_batch_to_space_shape(&input, 2, 2)), text(compute_depth_to_space_shape(&input, 2)));
}

void calculate_moved_shapes() {
    using namespace misc::shape_calculator;
    const TensorShape shape(6U, 5U, 4U, 3U);
    Tensor tensor;
    tensor.allocator()->init(floats(shape));
    const ITensorInfo& input = *tensor.info();
    line("moved", text(compute_permutation_output_shape(input, PermutationVector(2U, 0U, 1U))),
         text(compute_transposed_shape(input)), text(compute_flatten_shape(&input)),
         text(compute_padded_shape(shape, {{1, 2}, {0, 3}})), text(compute_tiled_shape(shape, {2, 1, 3})),
         text(compute_slice_shape(shape, Coordinates(1, 2), Coordinates(4, -1))),
         text(compute_strided_slice_shape(input, Coordinates(0, 1), Coordinates(5, 2), Coordinates(2, 1), 0, 0, 2)));
    line("joined", text(compute_split_shape(&input, 0, 3)), text(calculate_unstack_shape(shape, 1)),
         text(compute_stack_shape(input, 1, 7)),
         text(calculate_concatenate_shape(std::vector<ITensor*>{&tensor, &tensor}, 2)),
         text(compute_gather_shape(shape, TensorShape(9U), 1)));
    line("reduced", text(compute_reduced_shape(shape, 1)), text(compute_reduced_shape(shape, 1, false)),
         text(compute_rnn_shape(&input, 2)), text(calculate_reduce_mean_shape(&tensor, Coordinates(0, -2), false)));
}

void quantize_numbers() {
    const QuantizationInfo info(0.25F, 10);
    for (const float value : {-1000.0F, -2.625F, -0.1F, 0.375F, 0.625F, 17.3F, 9000.0F}) {
        line("codes", +quantize_qasymm8(value, info), +quantize_qasymm8_signed(value, info, RoundingPolicy::TO_ZERO),
             +quantize_qsymm8(value, info), quantize_qsymm16(value, info), quantize_qasymm16(value, info.uniform()));
    }
    line("reals", dequantize_qasymm8(3, info), dequantize_qasymm8_signed(-3, info),
         dequantize_qsymm8(-3, info.uniform()), dequantize_qsymm16(300, info), dequantize_qasymm16(300, info));
    for (const float multiplier : {0.0F, 1e-12F, 0.0007F, 0.3F, 0.99999F, 1.0F, 37.5F}) {
        std::int32_t fixed = 0;
        std::int32_t shift = 0;
        quantization::calculate_quantized_multiplier(multiplier, &fixed, &shift).throw_if_error();
        line("multiplier", fixed, shift, quantization::multiply_by_quantized_multiplier(-123457, fixed, -shift));
    }
    // That of a log softmax of QASYMM8 differs on purpose.
    for (const auto& [type, is_log] :
         {std::pair(DataType::QASYMM8, false), {DataType::QASYMM8_SIGNED, false}, {DataType::QASYMM8_SIGNED, true}}) {
        const UniformQuantizationInfo softmax = get_softmax_output_quantization_info(type, is_log).uniform();
        line("softmax", softmax.scale, softmax.offset,
             quantization::get_min_max_values_from_quantized_data_type(type).second);
    }
}

void name_things() {
    for (const DataType type : {DataType::U8, DataType::QSYMM8, DataType::QASYMM8_SIGNED, DataType::QSYMM8_PER_CHANNEL,
                                DataType::QASYMM16, DataType::F16, DataType::F32}) {
        line(string_from_data_type(type), element_size_from_data_type(type), is_data_type_float(type),
             is_data_type_quantized_asymmetric(type), is_data_type_quantized_symmetric(type));
    }
    for (const Format format : {Format::S16, Format::RGBA8888, Format::YUYV422}) {
        line(string_from_format(format), pixel_size_from_format(format), num_channels_from_format(format),
             num_planes_from_format(format), string_from_data_type(data_type_from_format(format)));
    }
    for (int function = 0; function <= static_cast<int>(ActivationLayerInfo::ActivationFunction::HARD_SWISH);
         ++function) {
        line("activation", string_from_activation_func(static_cast<ActivationLayerInfo::ActivationFunction>(function)));
    }
    for (const PoolingType type : {PoolingType::MAX, PoolingType::AVG, PoolingType::L2}) {
        line("pooling", string_from_pooling_type(type));
    }
    for (const NormType type : {NormType::IN_MAP_1D, NormType::IN_MAP_2D, NormType::CROSS_MAP}) {
        line("norm", string_from_norm_type(type));
    }
}

} // namespace

int main() try {
    change_windows();
    pad_tensors();
    change_shapes();
    calculate_layer_shapes(DataLayout::NCHW);
    calculate_layer_shapes(DataLayout::NHWC);
    calculate_moved_shapes();
    quantize_numbers();
    name_things();
} catch (const std::exception& error) {
    std::cout << error.what() << "\n";
    return 1;
}
