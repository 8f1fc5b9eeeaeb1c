#pragma once

#include <weft/core/foreign_array.hpp>
#include <weft/runtime/tensor.hpp>

// Passes memory between the two layers, without copying.
namespace weft {
namespace detail {

/// Throws Error as `tensor_of` does.
Tensor borrow(const ForeignArray& array, DataLayout layout);

} // namespace detail

/// A tensor that borrows a view's memory; from a read-only view, use it as an input only. Throws Error for a view that
/// is bad, empty, null or reversed. An interleaved image needs NHWC, or kernels take axes 0 and 1 for its planes.
template <detail::Typed T, std::size_t Rank>
    requires(Rank <= MAX_DIMS)
Tensor tensor_of(const View<T, Rank>& view, DataLayout layout = DataLayout::NCHW) {
    using Value = std::remove_const_t<T>;
    detail::ForeignArray array{.first = const_cast<Value*>(view.data()),
                               .type = data_type_of<Value>,
                               .channels = detail::channels_of<T>,
                               .fault = view.fault()};
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        array.add_axis(view.extent(axis), view.byte_strides()[axis]);
    }
    return detail::borrow(array, layout);
}

/// A tensor's elements for the typed layer, as a kernel of your own needs them. Throws Error unless the tensor has at
/// most Rank axes and elements of T; a quantised type counts as any integer of its size. Ask again after the tensor
/// gets new memory.
template <detail::Typed T, std::size_t Rank = MAX_DIMS>
    requires(Rank <= MAX_DIMS)
View<T, Rank> view_of(detail::KeepConst<T, ITensor>& tensor) {
    const ITensorInfo& info = *tensor.info();
    constexpr DataType wanted = data_type_of<std::remove_const_t<T>>;
    const bool holds_codes = is_data_type_quantized(info.data_type()) && std::is_integral_v<T>;
    if ((info.data_type() != wanted && !holds_codes) || info.element_size() != sizeof(T) ||
        info.num_dimensions() > Rank) {
        throw Error(detail::concatenate_text(
            "view_of: the tensor has shape ", info.tensor_shape(), " and ", info.element_size(), "-byte elements of ",
            info.data_type(), "; wanted at most ", Rank, " axes and ", sizeof(T), "-byte elements of ", wanted));
    }
    info.require_in_bounds("view_of: the tensor");
    Extents<Rank> extents;
    ByteStrides<Rank> strides;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        extents[axis] = detail::saturating_index(info.dimension(axis));
        strides[axis] = detail::saturating_index(info.strides_in_bytes()[axis]);
    }
    return {tensor.buffer() == nullptr ? nullptr : reinterpret_cast<T*>(tensor.ptr_to_element({})), extents, strides};
}

} // namespace weft
