#include <weft/runtime/tensor_view.hpp>

namespace weft::detail {
namespace {

Status check_for_tensor(const ForeignArray& array) {
    if (array.rank > MAX_DIMS) {
        return failure("has ", array.rank, " axes; wanted at most 6");
    }
    if (Status status = check_geometry(array); !status) {
        return status;
    }
    if (array.empty()) {
        return {};
    }
    if (byte_range(array).begin < 0) {
        return failure("has byte strides ", array.stated_strides(), "; wanted none negative, which only a view takes");
    }
    return check_address(array);
}

DataType type_of(const ForeignArray& array, const ArrayMeaning& meaning) {
    if (meaning.quantized_type && code_type(*meaning.quantized_type) == *meaning.quantized_type) {
        refuse("tensor_of: the type is ", *meaning.quantized_type, "; wanted a quantised one");
    }
    if (meaning.quantized_type && code_type(*meaning.quantized_type) != array.type) {
        refuse("tensor_of: the array holds ", array.type, "; wanted ", code_type(*meaning.quantized_type),
               ", for codes of ", *meaning.quantized_type);
    }
    return meaning.quantized_type.value_or(array.type);
}

DataLayout assumed_layout(const ForeignArray& array) {
    constexpr Index most_channels = 4;
    const bool may_be_interleaved = array.rank >= 3 && array.channels == 1 && array.extents[0] <= most_channels;
    return may_be_interleaved ? DataLayout::UNKNOWN : DataLayout::NCHW;
}

} // namespace

Tensor borrow(const ForeignArray& array, const ArrayMeaning& meaning, std::shared_ptr<const void> owner) {
    if (array.fault) {
        refuse("tensor_of: ", array.fault);
    }
    if (const Status status = check_for_tensor(array); !status) {
        throw Error("tensor_of: the array " + status.error_description());
    }
    TensorShape shape(1);
    Strides strides(array.element_size);
    for (std::size_t axis = 0; axis < array.rank; ++axis) {
        shape.set(axis, static_cast<std::size_t>(array.extents[axis]));
        strides.set(axis,
                    static_cast<std::size_t>(array.extents[axis] == 1 ? array.element_size : array.strides[axis]));
    }
    TensorInfo info(shape, array.channels, type_of(array, meaning));
    if (!array.empty()) {
        info.init(shape, array.channels, info.data_type(), strides, 0, static_cast<std::size_t>(byte_range(array).end));
    }
    info.set_data_layout(meaning.layout.value_or(assumed_layout(array))).set_quantization_info(meaning.quantization);
    Tensor tensor;
    tensor.allocator()->init(info);
    tensor.allocator()->import_memory(array.first, std::move(owner)).throw_if_error();
    if (array.is_read_only) {
        tensor.allocator()->make_read_only();
    }
    return tensor;
}

} // namespace weft::detail
