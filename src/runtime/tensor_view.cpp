#include <weft/core/region.hpp>
#include <weft/runtime/tensor_view.hpp>

namespace weft::detail {
namespace {

Status check_for_tensor(const ForeignArray& array, const Region& region) {
    if (array.rank > MAX_DIMS) {
        return failure("has ", array.rank, " axes; wanted at most 6");
    }
    if (Status status = check_geometry(region); !status) {
        return status;
    }
    if (is_empty(region)) {
        return {};
    }
    if (byte_range(region).begin < 0) {
        return failure("has byte strides ", region.strides, "; wanted none negative, which only a view takes");
    }
    return check_address(region);
}

/// The integers that hold a quantised type's codes.
DataType code_type(DataType type) {
    using enum DataType;
    switch (type) {
    case QASYMM8: return U8;
    case QASYMM8_SIGNED:
    case QSYMM8:
    case QSYMM8_PER_CHANNEL: return S8;
    case QASYMM16: return U16;
    case QSYMM16: return S16;
    default: throw Error(concatenate_text("tensor_of: the type is ", type, "; wanted a quantised one"));
    }
}

DataType type_of(const ForeignArray& array, const ArrayMeaning& meaning) {
    if (meaning.quantized_type && code_type(*meaning.quantized_type) != array.type) {
        throw Error(concatenate_text("tensor_of: the array holds ", array.type, "; wanted ",
                                     code_type(*meaning.quantized_type), ", for codes of ", *meaning.quantized_type));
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
    const auto channel_size = static_cast<Index>(data_size_from_type(array.type));
    const Region region{reinterpret_cast<std::uintptr_t>(array.first),
                        channel_size * static_cast<Index>(array.channels), channel_size,
                        std::span(array.extents).first(array.rank), std::span(array.strides).first(array.rank)};
    if (array.fault) {
        throw Error(concatenate_text("tensor_of: ", array.fault));
    }
    if (const Status status = check_for_tensor(array, region); !status) {
        throw Error("tensor_of: the array " + status.error_description());
    }
    TensorShape shape(1);
    Strides strides(region.element_size);
    for (std::size_t axis = 0; axis < array.rank; ++axis) {
        shape.set(axis, static_cast<std::size_t>(array.extents[axis]));
        strides.set(axis,
                    static_cast<std::size_t>(array.extents[axis] == 1 ? region.element_size : array.strides[axis]));
    }
    TensorInfo info(shape, array.channels, type_of(array, meaning));
    if (!is_empty(region)) {
        info.init(shape, array.channels, info.data_type(), strides, 0,
                  static_cast<std::size_t>(byte_range(region).end));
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
