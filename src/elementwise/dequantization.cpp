#include "map_job.hpp"

#include <weft/core/quantization.hpp>
#include <weft/kernels/elementwise/conversion.hpp>

namespace weft {

using namespace detail;

namespace {

/// The input's scales, laid along its channels.
Parameter scales_of(const ITensorInfo& input) {
    const std::size_t axis = image_x_axis("input", input) == 1 ? 0 : 2;
    const std::vector<float>& scales = input.quantization_info().scale();
    if (scales.size() != input.dimension(axis) || !std::ranges::all_of(scales, is_valid_scale)) {
        refuse("input has scale ", scales, "; wanted one for each of the ", input.dimension(axis), " channels on axis ",
               axis, ", each ", valid_scales);
    }
    TensorShape shape(1);
    shape.set(axis, scales.size());
    return constant_parameter("the scales", TensorInfo(shape, 1, DataType::F32), std::as_bytes(std::span(scales)));
}

} // namespace

Prepared DequantizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    MapSpecification map = specify_map(dequantization_table, {}, {{"input", input}}, output);
    if (input->data_type() == DataType::QSYMM8_PER_CHANNEL) {
        map.parameters.push_back(scales_of(*input));
    }
    return make_map_job(std::move(map));
}

Prepared SignednessKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    MapSpecification map = specify_map(signedness_table, {}, {{"input", input}}, output);
    if (!output->tensor_shape().is_set() && output->quantization_info().empty() &&
        !input->quantization_info().empty()) {
        const UniformQuantizationInfo from = check_quantization("input", *input);
        map.parameters[0].info.set_quantization_info(
            {from.scale, from.offset + (input->data_type() == DataType::QASYMM8 ? -128 : 128)});
    }
    return make_map_job(std::move(map));
}

} // namespace weft
