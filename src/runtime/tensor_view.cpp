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
        return failure("has shape ", region.extents, "; wanted at least one element");
    }
    if (byte_range(region).begin < 0) {
        return failure("has byte strides ", region.strides, "; wanted none negative, which only a view takes");
    }
    return check_address(region);
}

} // namespace

Tensor borrow(const ForeignArray& array, DataLayout layout) {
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
    TensorInfo info;
    info.init(shape, array.channels, array.type, strides, 0, static_cast<std::size_t>(byte_range(region).end));
    Tensor tensor;
    tensor.allocator()->init(info.set_data_layout(layout));
    tensor.allocator()->import_memory(array.first).throw_if_error();
    return tensor;
}

} // namespace weft::detail
