#pragma once

#include <weft/core/index.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace detail {

/// One Index for each axis. Unlike std::array it takes exactly Rank integers, of any mix of types.
template <std::size_t Rank>
struct PerAxis : std::array<Index, Rank> {
    constexpr PerAxis() : std::array<Index, Rank>{} {}

    template <std::integral... Values>
        requires(sizeof...(Values) == Rank)
    constexpr PerAxis(Values... values) : std::array<Index, Rank>{static_cast<Index>(values)...} {}
};

} // namespace detail

/// The number of elements along each axis. Axis 0 varies fastest.
template <std::size_t Rank>
struct Extents : detail::PerAxis<Rank> {
    using detail::PerAxis<Rank>::PerAxis;
};

/// The signed distance in bytes between neighbours along each axis.
template <std::size_t Rank>
struct ByteStrides : detail::PerAxis<Rank> {
    constexpr ByteStrides() = default;

    template <std::integral... Values>
        requires(sizeof...(Values) == Rank)
    constexpr explicit ByteStrides(Values... values) : detail::PerAxis<Rank>(values...) {}
};

/// The signed distance in elements between neighbours along each axis.
template <std::size_t Rank>
struct ElementStrides : detail::PerAxis<Rank> {
    template <std::integral... Values>
        requires(sizeof...(Values) == Rank)
    constexpr explicit ElementStrides(Values... values) : detail::PerAxis<Rank>(values...) {}
};

template <std::integral... Values>
Extents(Values...) -> Extents<sizeof...(Values)>;
template <std::integral... Values>
ByteStrides(Values...) -> ByteStrides<sizeof...(Values)>;
template <std::integral... Values>
ElementStrides(Values...) -> ElementStrides<sizeof...(Values)>;

/// Extents or strides, axis 0 first: "(3,640,480)".
template <std::size_t Rank>
std::string to_string(const detail::PerAxis<Rank>& values) {
    return detail::concatenate_text(values);
}

/// Extents from a shape written slowest axis first, as NumPy and ONNX do: numpy_shape(n, c, h, w) is {w, h, c, n}.
template <std::integral... Values>
constexpr Extents<sizeof...(Values)> numpy_shape(Values... slowest_first) {
    Extents<sizeof...(Values)> extents(slowest_first...);
    std::reverse(extents.begin(), extents.end());
    return extents;
}

} // namespace weft
