#pragma once

#include <weft/core/foreign_array.hpp>
#ifdef __cpp_exceptions
#include <weft/runtime/tensor_view.hpp>
#endif

#include <dlpack/dlpack.h>

// Shares memory with DLPack's DLTensor, as NumPy, PyTorch and ONNX Runtime export it, and reverses its axes: (n, c, h,
// w) is {w, h, c, n}. Nothing is copied or owned. Only `tensor_of` needs the library, and exceptions.
namespace weft {
namespace detail {

struct DlpackType {
    std::uint8_t code;
    DataType type;
    std::size_t channels = 1;

    constexpr std::size_t size() const { return data_size_from_type(type) * channels; }
};

/// kDLBool, which headers before 0.8 lack.
inline constexpr std::uint8_t dlpack_bool = 6;

/// An export takes the first that fits.
inline constexpr std::array<DlpackType, 15> dlpack_types{{{kDLUInt, DataType::U8},
                                                          {dlpack_bool, DataType::U8},
                                                          {kDLUInt, DataType::U16},
                                                          {kDLUInt, DataType::U32},
                                                          {kDLUInt, DataType::U64},
                                                          {kDLInt, DataType::S8},
                                                          {kDLInt, DataType::S16},
                                                          {kDLInt, DataType::S32},
                                                          {kDLInt, DataType::S64},
                                                          {kDLFloat, DataType::F16},
                                                          {kDLFloat, DataType::F32},
                                                          {kDLFloat, DataType::F64},
                                                          {kDLBfloat, DataType::BFLOAT16},
                                                          {kDLComplex, DataType::F32, 2},
                                                          {kDLComplex, DataType::F64, 2}}};

template <class T>
inline constexpr const DlpackType* dlpack_type_of = std::ranges::find_if(dlpack_types, [](const DlpackType& known) {
    return known.type == data_type_of<std::remove_const_t<T>> && known.size() == sizeof(T);
});

constexpr Fault check_device(DLDeviceType device) {
    switch (device) {
    case kDLCPU:
    case kDLCUDAHost:
    case kDLROCMHost: return {};
    case kDLCUDA: return {"the tensor is on kDLCUDA; wanted kDLCPU"};
    case kDLCUDAManaged: return {"the tensor is on kDLCUDAManaged; wanted kDLCPU"};
    case kDLOpenCL: return {"the tensor is on kDLOpenCL; wanted kDLCPU"};
    case kDLVulkan: return {"the tensor is on kDLVulkan; wanted kDLCPU"};
    case kDLMetal: return {"the tensor is on kDLMetal; wanted kDLCPU"};
    case kDLVPI: return {"the tensor is on kDLVPI; wanted kDLCPU"};
    case kDLROCM: return {"the tensor is on kDLROCM; wanted kDLCPU"};
    default: return {"the tensor is on device type {}; wanted kDLCPU", {device}};
    }
}

inline ForeignArray array_of(const DLTensor& tensor) {
    const auto* const known = std::ranges::find_if(dlpack_types, [&](const DlpackType& one) {
        return one.code == tensor.dtype.code && 8 * one.size() == tensor.dtype.bits && tensor.dtype.lanes == 1;
    });
    if (const Fault fault = check_device(tensor.device.device_type)) {
        return fault;
    }
    if (known == dlpack_types.end()) {
        return Fault{"the tensor has type code {}, {} bits and {} lanes; wanted one lane of kDLInt, kDLUInt, "
                     "kDLFloat, kDLBfloat, kDLComplex or kDLBool",
                     {tensor.dtype.code, tensor.dtype.bits, tensor.dtype.lanes}};
    }
    if (static_cast<std::size_t>(tensor.ndim) > ForeignArray::most_axes ||
        (tensor.ndim > 0 && tensor.shape == nullptr)) {
        return Fault{"the tensor's ndim is {}; wanted 0 to {}, and a shape of that length",
                     {tensor.ndim, ForeignArray::most_axes}};
    }
    ForeignArray array{tensor.data == nullptr ? nullptr : static_cast<std::byte*>(tensor.data) + tensor.byte_offset,
                       known->type, known->channels};
    Index dense_stride = 1;
    for (int axis = tensor.ndim - 1; axis >= 0; --axis) {
        array.add_axis(tensor.shape[axis],
                       stride_in_bytes(tensor.strides == nullptr ? dense_stride : tensor.strides[axis],
                                       static_cast<Index>(known->size())));
        dense_stride = wrapping_product(dense_stride, tensor.shape[axis]);
    }
    return array;
}

#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
inline ForeignArray array_of(const DLManagedTensorVersioned& managed) {
    // Another major version may have laid out the rest otherwise.
    if (managed.version.major != DLPACK_MAJOR_VERSION) {
        return Fault{"the tensor is of DLPack {}.{}; wanted {}.x",
                     {managed.version.major, managed.version.minor, DLPACK_MAJOR_VERSION}};
    }
    ForeignArray array = array_of(managed.dl_tensor);
    array.is_read_only = (managed.flags & DLPACK_FLAG_BITMASK_READ_ONLY) != 0;
    return array;
}
#endif

} // namespace detail

/// A tensor of at most Rank axes. If it is not in the processor's memory or T is not its type, the view holds nothing
/// and its status() says why. Booleans are std::uint8_t.
template <detail::Typed T, std::size_t Rank>
View<T, Rank> view_of(const DLTensor& tensor) {
    return detail::array_of(tensor).view<T, Rank>();
}

#ifdef __cpp_exceptions
/// For the facade, with the layout that a view would get; a complex number is two channels. Throws Error for a tensor
/// that is elsewhere or reversed, or has over six axes.
inline Tensor tensor_of(const DLTensor& tensor, std::optional<DataLayout> layout = {}) {
    return detail::borrow(detail::array_of(tensor), {layout});
}

/// The same for codes. `type` is a quantised one of their size and signedness.
inline Tensor tensor_of(const DLTensor& tensor, DataType type, const QuantizationInfo& quantization,
                        std::optional<DataLayout> layout = {}) {
    return detail::borrow(detail::array_of(tensor), {layout, type, quantization});
}
#endif

// The same for a versioned tensor, which may be flagged read-only. Its `dl_tensor` alone does not say so.
#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
template <detail::Typed T, std::size_t Rank>
View<T, Rank> view_of(const DLManagedTensorVersioned& managed) {
    return detail::array_of(managed).view<T, Rank>();
}

#ifdef __cpp_exceptions
inline Tensor tensor_of(const DLManagedTensorVersioned& managed, std::optional<DataLayout> layout = {}) {
    return detail::borrow(detail::array_of(managed), {layout});
}

inline Tensor tensor_of(const DLManagedTensorVersioned& managed, DataType type, const QuantizationInfo& quantization,
                        std::optional<DataLayout> layout = {}) {
    return detail::borrow(detail::array_of(managed), {layout, type, quantization});
}
#endif
#endif

/// Describes a view to another library. It holds the shape and strides that its DLTensor points to.
template <std::size_t Rank>
class DlpackExport {
public:
    template <detail::Typed T>
        requires(detail::dlpack_type_of<T> != detail::dlpack_types.end())
    explicit DlpackExport(const View<T, Rank>& view)
        : first_(const_cast<std::remove_const_t<T>*>(view.data())),
          type_{detail::dlpack_type_of<T>->code, 8 * sizeof(T), 1}, fault_(view.fault()),
          is_read_only_(std::is_const_v<T>) {
        constexpr Index size = sizeof(T);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            const Index stride = view.byte_strides()[axis];
            shape_[Rank - 1 - axis] = view.extent(axis);
            strides_[Rank - 1 - axis] = stride / size;
            if (view.extent(axis) == 0) {
                first_ = nullptr;
            }
            if (stride % size != 0 && view.extent(axis) > 1) {
                fault_ = {"the view has a stride of {} bytes; wanted a multiple of {}", {stride, size}};
            }
        }
    }

    /// A failure if the view is bad, or a stride is not a whole number of elements.
    Status status() const { return fault_ ? detail::failure(fault_) : Status(); }

    /// Valid while this object is. Its data is null if it is empty, or after a failure. It cannot say that the view is
    /// read-only.
    DLTensor tensor() & {
        return {fault_ ? nullptr : first_, {kDLCPU, 0}, Rank, type_, shape_.data(), strides_.data(), 0};
    }

#ifdef DLPACK_FLAG_BITMASK_READ_ONLY
    /// The same, flagged read-only if the view is. It has no deleter.
    DLManagedTensorVersioned versioned() & {
        return {{DLPACK_MAJOR_VERSION, DLPACK_MINOR_VERSION},
                nullptr,
                nullptr,
                is_read_only_ ? DLPACK_FLAG_BITMASK_READ_ONLY : 0,
                tensor()};
    }
#endif

private:
    void* first_;
    DLDataType type_;
    detail::Fault fault_;
    bool is_read_only_;
    std::array<std::int64_t, Rank> shape_{};
    std::array<std::int64_t, Rank> strides_{};
};

} // namespace weft
