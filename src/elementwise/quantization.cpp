#include "map_job.hpp"

#include "../facade/byte_lookup.hpp"

#include <weft/core/quantization.hpp>
#include <weft/kernels/elementwise/conversion.hpp>

namespace weft {

using namespace detail;

namespace {

void check_rounds_to_nearest(RoundingPolicy rounding) {
    if (check_rounding(rounding) == static_cast<int>(RoundingPolicy::TO_ZERO)) {
        refuse("rounding is TO_ZERO; wanted TO_NEAREST_UP or TO_NEAREST_EVEN");
    }
}

/// Between F32 and the type of `reals`, or null if that is F32.
const MapEntry* real_conversion(const char* name, DataType reals, bool to_f32) {
    const MapTable& table = widening_table.active();
    const MapEntry* const found =
        to_f32 ? find_conversion(table, reals, DataType::F32) : find_conversion(table, DataType::F32, reals);
    if (found == nullptr && reals != DataType::F32) {
        refuse(name, " has type ", reals, "; wanted F32, F16 or BFLOAT16");
    }
    return found;
}

void check_along(const char* whose, const AxisQuantization& along, std::size_t count, std::size_t axis,
                 DataType codes) {
    if (along.scales.size() != count || (!along.offsets.empty() && along.offsets.size() != count)) {
        refuse(whose, " has ", along.scales.size(), " scales and ", along.offsets.size(),
               " offsets; wanted one for each of the ", count, " indices of axis ", axis, ", or no offsets");
    }
    for (std::size_t k = 0; k < count; ++k) {
        if (!is_valid_scale(along.scales[k])) {
            refuse(whose, "'s scale ", k, " is ", along.scales[k], "; wanted ", valid_scales);
        }
        if (const std::size_t size = data_size_from_type(codes);
            k < along.offsets.size() && !is_valid_offset(along.offsets[k], size)) {
            refuse(whose, "'s offset ", k, " is ", along.offsets[k], "; wanted ", -largest_offset(size), " to ",
                   largest_offset(size), " for ", codes);
        }
    }
}

Prepared make_axis_job(const MapChoice& choice, const AxisQuantization& along, DataType codes) {
    const std::size_t axis = check_axis(along.axis, along.axis < 0 ? choice.shape.rank() : MAX_DIMS);
    check_along(codes == choice.type ? "output" : "input", along, choice.shape[axis], axis, codes);
    MapSpecification map = specification_of(choice);
    const TensorShape shape = TensorShape(1).set(axis, choice.shape[axis]);
    map.parameters.push_back(
        constant_parameter("the scales", TensorInfo(shape, 1, DataType::F32), std::as_bytes(along.scales)));
    if (choice.entry->types[3] == DataType::S32) {
        map.parameters.push_back(
            constant_parameter("the offsets", TensorInfo(shape, 1, DataType::S32), std::as_bytes(along.offsets)));
    }
    return make_map_job(std::move(map));
}

} // namespace

MapChoice QuantizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, RoundingPolicy rounding) {
    check_rounds_to_nearest(rounding);
    MapChoice map = choose_map(quantization_table, rounding, {{"input", input}}, &check_typed_output(output));
    check_quantization("output", *output);
    if (input->element_size() == 1 && output->element_size() == 1) {
        map.settings.bytes = results_from(std::uint8_t{0}, map.entry->loop, map.settings);
        map.entry = &byte_lookup();
    }
    return map;
}

Prepared QuantizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const AxisQuantization& along,
                                     RoundingPolicy rounding) {
    check_rounds_to_nearest(rounding);
    const DataType reals = check_input("input", input).data_type();
    const DataType codes = check_typed_output(output).data_type();
    MapChoice choice = choose_conversion(*input, output, codes);
    choice.conversions.before = real_conversion("input", reals, true);
    choice.entry = find_conversion(axis_quantization_table.active(), DataType::F32, code_type(codes), rounding);
    if (choice.entry == nullptr) {
        refuse("output has type ", codes, "; wanted codes of 8 or 16 bits");
    }
    return make_axis_job(choice, along, codes);
}

Prepared DequantizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    const MapChoice uniform = choose_map(dequantization_table, {}, {{"input", input}}, output);
    if (input->data_type() != DataType::QSYMM8_PER_CHANNEL) {
        return uniform;
    }
    return prepare(input, output, {image_x_axis("input", *input) == 1 ? 0 : 2, input->quantization_info().scale()});
}

Prepared DequantizationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                       const AxisQuantization& along) {
    const DataType codes = check_input("input", input).data_type();
    const DataType reals =
        output == nullptr || output->data_type() == DataType::UNKNOWN ? DataType::F32 : output->data_type();
    MapChoice choice = choose_conversion(*input, output, reals);
    choice.conversions.after = {real_conversion("output", reals, false)};
    choice.entry =
        find_conversion(axis_dequantization_table.active(), code_type(codes), DataType::F32, !along.offsets.empty());
    if (choice.entry == nullptr) {
        refuse("input has type ", codes, "; wanted codes of 8 or 16 bits, or S32");
    }
    return make_axis_job(choice, along, codes);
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
