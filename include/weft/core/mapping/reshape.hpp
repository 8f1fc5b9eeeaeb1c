#pragma once

#include <weft/core/planner.hpp>

#include <optional>

namespace weft::detail {

/// The strides that give memory another shape with as many elements, at least one, in the same order. There are none
/// if an axis of the new shape would cross a gap.
template <std::size_t To, std::size_t From>
constexpr std::optional<std::array<Index, To>> strides_for_shape(const std::array<Index, To>& shape,
                                                                 const std::array<Index, From>& extents,
                                                                 const std::array<Index, From>& strides) {
    std::array<Index, To> reshaped{};
    std::size_t next = 0;
    // The evenly spaced elements that no new axis has taken yet.
    Index left = 1;
    Index stride = 0;
    for (std::size_t axis = 0; axis < To; ++axis) {
        for (; left % shape[axis] != 0; left *= extents[next++]) {
            if (left > 1 && extents[next] > 1 && strides[next] != wrapping_product(stride, left)) {
                return std::nullopt;
            }
            stride = left == 1 ? strides[next] : stride;
        }
        reshaped[axis] = stride;
        stride = wrapping_product(stride, shape[axis]);
        left /= shape[axis];
    }
    return reshaped;
}

} // namespace weft::detail
