#pragma once

#include <weft/core/view.hpp>

#include <ranges>

// Views of std::span, std::vector, std::array and other contiguous ranges. Nothing is copied.
namespace weft {
namespace detail {

template <class Range>
using ElementOfRange = std::remove_reference_t<std::ranges::range_reference_t<Range>>;

} // namespace detail

/// All of the range, on one axis. It is writable if the range is.
template <detail::LastingRange Range>
constexpr View<detail::ElementOfRange<Range>, 1> view_of(Range&& range) {
    return {std::ranges::data(range), {std::ranges::size(range)}};
}

/// The range as a dense array of `Extents(width, height)`, or of `numpy_shape(rows, columns)`. If that is not the
/// range's size, the view holds nothing and its status() says why.
template <detail::LastingRange Range, std::size_t Rank>
constexpr View<detail::ElementOfRange<Range>, Rank> view_of(Range&& range, const Extents<Rank>& extents) {
    using Result = View<detail::ElementOfRange<Range>, Rank>;
    if (const Index least = std::ranges::min(extents); least < 0) {
        return Result(detail::Fault{"an extent is {}; wanted 0 or more", {least}});
    }
    const Index count = detail::element_count(extents);
    const auto size = static_cast<Index>(std::ranges::size(range));
    return count == size ? Result(std::ranges::data(range), extents)
                         : Result(detail::Fault{"the range has {} elements; wanted the shape's {}", {size, count}});
}

} // namespace weft
