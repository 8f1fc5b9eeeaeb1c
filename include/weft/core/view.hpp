#pragma once

#include <weft/core/data_type.hpp>
#include <weft/core/extents.hpp>
#include <weft/core/fault.hpp>

namespace weft {

/// Memory that someone else owns, seen as Rank axes of T. Axis 0 varies fastest. A view of const T is read-only.
/// Construction checks nothing: `assign` refuses a view that is null, misaligned or too large to address.
template <Element T, std::size_t Rank>
    requires(Rank > 0)
class View {
public:
    using value_type = std::remove_const_t<T>;
    static constexpr std::size_t rank = Rank;

    /// An empty view.
    constexpr View() = default;

    /// Dense: no gap between elements or rows.
    constexpr View(T* first, const Extents<Rank>& extents) : first_(first), extents_(extents) {
        Index stride = sizeof(T);
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            strides_[axis] = stride;
            stride = detail::wrapping_product(stride, extents[axis]);
        }
    }

    /// `first` is the element at coordinates 0, also where strides are negative. An input's stride may be 0.
    constexpr View(T* first, const Extents<Rank>& extents, const ByteStrides<Rank>& strides)
        : first_(first), extents_(extents), strides_(strides) {}

    constexpr View(T* first, const Extents<Rank>& extents, const ElementStrides<Rank>& strides)
        : first_(first), extents_(extents) {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            strides_[axis] = detail::stride_in_bytes(strides[axis], sizeof(T));
        }
    }

    /// A writable view converts to a read-only one.
    template <class Writable>
        requires(std::is_const_v<T> && std::same_as<Writable, value_type>)
    constexpr View(const View<Writable, Rank>& other) : View(other.data(), other.extents(), other.byte_strides()) {
        fault_ = other.fault();
    }

    /// What an operation returns for bad arguments: null, with extents of -1.
    constexpr explicit View(const detail::Fault& fault) : fault_(fault) { extents_.fill(-1); }

    constexpr T* data() const { return first_; }
    constexpr const Extents<Rank>& extents() const { return extents_; }
    constexpr Index extent(std::size_t axis) const { return extents_[axis]; }
    constexpr const ByteStrides<Rank>& byte_strides() const { return strides_; }

    /// A failure if the view came from an operation with bad arguments, such as a slice out of range.
    Status status() const { return fault_ ? detail::failure(fault_) : Status(); }
    constexpr const detail::Fault& fault() const { return fault_; }

    /// The element at the coordinates, unchecked.
    template <std::integral... Coordinates>
        requires(sizeof...(Coordinates) == Rank)
    T& operator()(Coordinates... coordinates) const {
        using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;
        std::size_t axis = 0;
        Index offset = 0;
        ((offset += static_cast<Index>(coordinates) * strides_[axis++]), ...);
        return *reinterpret_cast<T*>(reinterpret_cast<Byte*>(first_) + offset);
    }

private:
    T* first_ = nullptr;
    Extents<Rank> extents_;
    ByteStrides<Rank> strides_;
    detail::Fault fault_;
};

/// For example "U8 (3,640,480) by (1,3,1920) bytes"; for a view from bad arguments, what was wrong.
template <Element T, std::size_t Rank>
std::string to_string(const View<T, Rank>& view) {
    constexpr DataType type = data_type_of<std::remove_const_t<T>>;
    if (view.fault()) {
        return to_string(view.fault());
    }
    return detail::concatenate_text(type == DataType::UNKNOWN ? detail::concatenate_text(sizeof(T), "-byte elements")
                                                              : detail::element_name(type, detail::channels_of<T>),
                                    " ", view.extents(), " by ", view.byte_strides(), " bytes");
}

/// An interleaved image as {channels, width, height}, its rows `pitch_in_bytes` apart.
template <Element T>
constexpr View<T, 3> image_view(T* first, Index width, Index height, Index channels, Index pitch_in_bytes) {
    return {first,
            {channels, width, height},
            ByteStrides{sizeof(T), detail::wrapping_product(channels, sizeof(T)), pitch_in_bytes}};
}

namespace detail {

template <class T>
inline constexpr bool is_view = false;
template <class T, std::size_t Rank>
inline constexpr bool is_view<View<T, Rank>> = true;

/// The engines keep all operands in one list, and write to outputs only.
template <class T, std::size_t Rank>
std::byte* address_of(const View<T, Rank>& view) {
    return const_cast<std::byte*>(reinterpret_cast<const std::byte*>(view.data()));
}

/// A temporary that owns its elements is not one, since whatever borrowed them would dangle.
template <class Range>
concept LastingRange =
    std::ranges::contiguous_range<Range> && std::ranges::sized_range<Range> && std::ranges::borrowed_range<Range>;

/// `To`, const if `From` is.
template <class From, class To>
using KeepConst = std::conditional_t<std::is_const_v<From>, const To, To>;

} // namespace detail
} // namespace weft
