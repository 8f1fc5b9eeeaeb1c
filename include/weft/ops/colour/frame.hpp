#pragma once

#include <weft/core/view.hpp>
#include <weft/engine/colour/planes.hpp>

#include <tuple>

// YUV frames as views of their planes, which may lie anywhere and have any strides. They are writable if all the planes
// are. Construction checks nothing: `assign` refuses planes that do not match.
namespace weft {

template <YuvFormat Format, class... Planes>
struct YuvFrame {
    std::tuple<Planes...> planes;

    constexpr ImageSize size() const {
        const auto& first = std::get<0>(planes);
        return {first.extent(first.rank - 2), first.extent(first.rank - 1)};
    }
};

namespace detail {

template <class T>
concept PlaneByte = std::same_as<std::remove_const_t<T>, std::uint8_t>;

/// Checks plane k, which is {width, height} or has its channels before those.
template <std::size_t Rank>
Status check_plane(YuvFormat format, ImageSize size, std::size_t k, const Array<Rank>& plane) {
    const PlaneLayout layout = layout_of(format);
    const bool is_packed = layout.count() == 1;
    const ImageSize own = k == 0 ? size : layout.blocks_in(size);
    const std::array all{layout.channels[k], own.width, own.height};
    const std::span wanted = std::span(all).last(plane.rank);
    if (!std::ranges::equal(plane.stated_extents(), wanted)) {
        return failure("plane ", k, " has shape ", plane.stated_extents(), "; wanted ", wanted, " for a frame of ",
                       size.width, " by ", size.height);
    }
    return is_packed && size.width % 2 != 0
               ? failure("the frame is ", size.width, " by ", size.height, "; wanted an even width for packed YUV")
               : Status();
}

} // namespace detail

/// `luma` is {w, h}. `chroma` is {2, (w + 1) / 2, (h + 1) / 2}, with U first.
template <detail::PlaneByte Y, detail::PlaneByte C>
constexpr auto nv12_view(const View<Y, 2>& luma, const View<C, 3>& chroma) {
    return YuvFrame<YuvFormat::nv12, View<Y, 2>, View<C, 3>>{{luma, chroma}};
}

/// The same with V first.
template <detail::PlaneByte Y, detail::PlaneByte C>
constexpr auto nv21_view(const View<Y, 2>& luma, const View<C, 3>& chroma) {
    return YuvFrame<YuvFormat::nv21, View<Y, 2>, View<C, 3>>{{luma, chroma}};
}

/// `u` and `v` are {(w + 1) / 2, (h + 1) / 2}.
template <detail::PlaneByte Y, detail::PlaneByte U, detail::PlaneByte V>
constexpr auto i420_view(const View<Y, 2>& luma, const View<U, 2>& u, const View<V, 2>& v) {
    return YuvFrame<YuvFormat::i420, View<Y, 2>, View<U, 2>, View<V, 2>>{{luma, u, v}};
}

/// All three are {w, h}.
template <detail::PlaneByte Y, detail::PlaneByte U, detail::PlaneByte V>
constexpr auto yuv444_view(const View<Y, 2>& luma, const View<U, 2>& u, const View<V, 2>& v) {
    return YuvFrame<YuvFormat::yuv444, View<Y, 2>, View<U, 2>, View<V, 2>>{{luma, u, v}};
}

/// `packed` is {2, w, h}, with an even width.
template <detail::PlaneByte T>
constexpr auto yuyv_view(const View<T, 3>& packed) {
    return YuvFrame<YuvFormat::yuyv, View<T, 3>>{{packed}};
}

template <detail::PlaneByte T>
constexpr auto uyvy_view(const View<T, 3>& packed) {
    return YuvFrame<YuvFormat::uyvy, View<T, 3>>{{packed}};
}

} // namespace weft
