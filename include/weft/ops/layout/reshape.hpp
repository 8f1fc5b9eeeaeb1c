#pragma once

#include <weft/core/mapping/reshape.hpp>
#include <weft/core/view.hpp>

namespace weft {

/// The same elements in the same order, axis 0 fastest, as a view of another shape: `reshape(v, Extents{n, m})`. It
/// fails, as a slice does, if the counts differ or a new axis would cross a gap.
template <class T, std::size_t Rank, std::size_t NewRank>
constexpr View<T, NewRank> reshape(const View<T, Rank>& view, const Extents<NewRank>& extents) {
    using Reshaped = View<T, NewRank>;
    const Index count = detail::element_count(view.extents());
    if (view.fault()) {
        return Reshaped(view.fault());
    }
    if (const Index least = std::min(std::ranges::min(view.extents()), std::ranges::min(extents)); least < 0) {
        return Reshaped({"the reshape has an extent of {}; wanted none negative", {least}});
    }
    if (detail::element_count(extents) != count || count == detail::too_large) {
        return Reshaped(
            {"the new shape has {} elements; wanted the view's {}", {detail::element_count(extents), count}});
    }
    if (count == 0) {
        return {view.data(), extents};
    }
    const auto found = detail::strides_for_shape(extents, view.extents(), view.byte_strides());
    if (!found) {
        return Reshaped(
            {"the reshape joins axes that are not evenly spaced, which no view can; wanted a dense copy first"});
    }
    ByteStrides<NewRank> strides;
    std::ranges::copy(*found, strides.begin());
    return {view.data(), extents, strides};
}

} // namespace weft
