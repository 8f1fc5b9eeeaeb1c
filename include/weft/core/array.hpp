#pragma once

#include <weft/core/box.hpp>
#include <weft/core/status.hpp>

#include <span>

namespace weft::detail {

/// The axes that the engines are compiled for: a tensor's six, and one for the parts of its elements. An expression of
/// a higher rank gets engines of its own.
inline constexpr std::size_t engine_rank = 7;

/// Strided memory without its element type: a view, a tensor, or the rows that a stage holds.
template <std::size_t Rank>
struct Array {
    /// The element at coordinates 0. Nothing writes to an input's.
    std::byte* first = nullptr;
    Index element_size = 1;
    Index alignment = 1;
    /// The axes from here up have an extent of 1.
    std::size_t rank = Rank;
    Shape<Rank> extents = filled<Rank>(1);
    /// In bytes.
    Shape<Rank> strides{};

    constexpr std::byte* at(const Shape<Rank>& coordinates) const { return first + offset_at(coordinates, strides); }
    constexpr Box<Rank> box() const { return {{}, extents}; }
    constexpr bool empty() const { return box().empty(); }
    std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(first); }

    /// For messages.
    constexpr std::span<const Index> stated_extents() const { return {extents.data(), rank}; }
    constexpr std::span<const Index> stated_strides() const { return {strides.data(), rank}; }

    /// The bytes that the elements would take if they were dense. Saturates.
    constexpr Index dense_size() const { return saturating_product(element_count(extents), element_size); }
};

/// The bytes from an array's lowest to just past its highest, counted from its first element.
struct ByteRange {
    Index begin = 0;
    Index end = 0;
};

/// No sum of a few offsets within arrays this large can overflow.
inline constexpr Index largest_array = Index{1} << 60;

/// For a non-empty array. Saturates.
template <std::size_t Rank>
constexpr ByteRange byte_range(const Array<Rank>& array) {
    Index below = 0;
    Index above = array.element_size;
    for (std::size_t axis = 0; axis < array.rank; ++axis) {
        Index& side = array.strides[axis] < 0 ? below : above;
        side = saturating_sum(side, saturating_product(magnitude_of(array.strides[axis]), array.extents[axis] - 1));
    }
    return {-below, above};
}

/// Gives an array dense strides for `extents`: from axis `fastest` up and round to 0, but with `outermost` last.
/// Returns the bytes that they span.
template <std::size_t Rank>
Index lay_out(Array<Rank>& array, const Shape<Rank>& extents, std::size_t fastest = 0,
              std::size_t outermost = no_axis) {
    Index bytes = array.element_size;
    for (std::size_t turn = 0; turn <= Rank; ++turn) {
        const std::size_t axis = turn < Rank ? (fastest + turn) % Rank : outermost;
        if (axis != (turn < Rank ? outermost : no_axis)) {
            array.strides[axis] = std::exchange(bytes, saturating_product(bytes, extents[axis]));
        }
    }
    return std::min(bytes, largest_array);
}

/// Checks extents and strides. The message continues a sentence that starts with the array's name.
template <std::size_t Rank>
Status check_geometry(const Array<Rank>& array) {
    if (array.empty()) {
        return *std::min_element(array.extents.begin(), array.extents.end()) < 0
                   ? failure("has shape ", array.stated_extents(), "; wanted no negative extent")
                   : Status();
    }
    const ByteRange range = byte_range(array);
    if (std::max({array.dense_size(), -range.begin, range.end}) > largest_array) {
        return failure("has shape ", array.stated_extents(), " and byte strides ", array.stated_strides(),
                       ", whose size overflows; wanted at most 2^60 bytes");
    }
    for (std::size_t axis = 0; axis < array.rank; ++axis) {
        if (array.extents[axis] > 1 && (array.strides[axis] & (array.alignment - 1)) != 0) {
            return failure("has byte strides ", array.stated_strides(), "; wanted multiples of ", array.alignment);
        }
    }
    return {};
}

/// Checks the first element's address. The message continues as above.
template <std::size_t Rank>
Status check_address(const Array<Rank>& array) {
    if (array.first == nullptr) {
        return failure("is null; wanted memory for shape ", array.stated_extents());
    }
    if (const Index excess = static_cast<Index>(array.address()) & (array.alignment - 1); excess != 0) {
        return failure("is misaligned by ", excess, "; wanted an address that is a multiple of ", array.alignment);
    }
    return {};
}

using TensorExtents = Shape<engine_rank>;
using TensorBox = Box<engine_rank>;
using TensorArray = Array<engine_rank>;

} // namespace weft::detail
