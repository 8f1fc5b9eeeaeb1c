#include "layout_job.hpp"

namespace weft::detail {

Parameter output_for(const ITensorInfo* output, const TensorExtents& extents, const Fault& fault,
                     const ITensorInfo& input, std::optional<std::size_t> rank) {
    refuse_if(fault);
    TensorShape shape;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        shape.set(axis, static_cast<std::size_t>(extents[axis]));
    }
    const std::size_t stated = rank.value_or(input.tensor_shape().rank());
    shape = stated == 0 && shape.total_size() == 1 ? TensorShape::scalar() : shape.set_rank(stated);
    return {"output", ACL_DST, resolve_output(output, shape, input)};
}

Parameter shaped_output(const ITensorInfo* output, const ITensorInfo& input) {
    return {"output", ACL_DST, resolve_output(output, check_input("output", output).tensor_shape(), input)};
}

Parameter integers_parameter(const char* name, int slot, const ITensorInfo* info, const TensorShape& shape) {
    const DataType type = check_input(name, info).data_type();
    if ((type != DataType::U32 && type != DataType::S32) || info->num_channels() != 1) {
        refuse(name, " has type ", element_name(*info), "; wanted U32 or S32");
    }
    check_shape(name, *info, shape.is_set() ? shape : TensorShape(info->dimension(0)));
    return {name, slot, *info};
}

Parameter padding_parameter(const ITensorInfo& input, const PixelValue& value) {
    const PixelValue element = element_for(input, value);
    return constant_parameter("the padding", TensorInfo({1}, input.num_channels(), input.data_type()),
                              std::as_bytes(std::span(&element.value, 1)));
}

Parameter zero_parameter(const ITensorInfo& input) {
    const bool has_offset =
        is_data_type_quantized(input.data_type()) && input.quantization_info().uniform().offset != 0;
    const PixelValue zero = has_offset ? PixelValue(0, input.data_type(), input.quantization_info()) : PixelValue();
    Parameter padding = padding_parameter(input, {});
    const std::size_t size = data_size_from_type(input.data_type());
    for (std::size_t channel = 0; channel < input.num_channels(); ++channel) {
        std::memcpy(padding.own->buffer() + channel * size, &zero.value, size);
    }
    return padding;
}

} // namespace weft::detail
