#pragma once

#include <weft/core/foreign_array.hpp>
#include <weft/runtime/tensor.hpp>

#include <optional>

// Passes memory between the two layers, without copying.
namespace weft {
namespace detail {

/// What the caller of `tensor_of` knows of an array, beyond what it says of itself.
struct ArrayMeaning {
    std::optional<DataLayout> layout;
    std::optional<DataType> quantized_type = std::nullopt;
    QuantizationInfo quantization{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
};

/// The tensor holds `owner` for as long as the memory. Throws Error as `tensor_of` does.
Tensor borrow(const ForeignArray& array, const ArrayMeaning& meaning, std::shared_ptr<const void> owner = nullptr);

template <Typed T, std::size_t Rank>
ForeignArray array_of(const View<T, Rank>& view) {
    ForeignArray array(view.data(), data_type_of<std::remove_const_t<T>>, channels_of<T>);
    array.fault = view.fault();
    array.is_read_only = std::is_const_v<T>;
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        array.add_axis(view.extent(axis), view.byte_strides()[axis]);
    }
    return array;
}

} // namespace detail

/// A tensor that borrows a view's memory, and is read-only if the view is. Throws Error for a view that is bad, null or
/// reversed. With no layout named it is NCHW, unless it has three or more axes of numbers and at most 4 along axis 0.
/// Those could be interleaved channels, so the layout is UNKNOWN, which image kernels refuse.
template <detail::Typed T, std::size_t Rank>
    requires(Rank <= MAX_DIMS)
Tensor tensor_of(const View<T, Rank>& view, std::optional<DataLayout> layout = {}) {
    return detail::borrow(detail::array_of(view), {layout});
}

/// The same for codes. `type` is a quantised one of T's size and signedness.
template <detail::Typed T, std::size_t Rank>
    requires(Rank <= MAX_DIMS)
Tensor tensor_of(const View<T, Rank>& view, DataType type, const QuantizationInfo& quantization,
                 std::optional<DataLayout> layout = {}) {
    return detail::borrow(detail::array_of(view), {layout, type, quantization});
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
        detail::refuse("view_of: the tensor has shape ", info.tensor_shape(), " and ", info.element_size(),
                       "-byte elements of ", info.data_type(), "; wanted at most ", Rank, " axes and ", sizeof(T),
                       "-byte elements of ", wanted);
    }
    if (!std::is_const_v<T> && info.is_read_only()) {
        throw Error("view_of: the tensor is read-only; wanted a writable one, or a view of const elements");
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

/// A temporary may take its memory with it.
template <detail::Typed T, std::size_t Rank = MAX_DIMS>
void view_of(const Tensor&& tensor) = delete;

} // namespace weft
