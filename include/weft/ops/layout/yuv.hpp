#pragma once

#include <weft/core/mapping/joining.hpp>
#include <weft/ops/layout/join.hpp>
#include <weft/ops/layout/slice.hpp>

namespace weft::detail {

template <std::size_t Rank>
struct YuvPacking {
    std::array<Index, Rank> extents;
    PackedYuv order;
    Fault fault;

    template <class Visit>
    constexpr void for_each_piece(const Visit& visit) const {
        for_each_yuv_piece(extents, 0, order, visit);
    }
};

struct PackingYuv {
    PackedYuv order;

    template <std::size_t Rank>
    YuvPacking<Rank> operator()(const Shape<Rank>& y, const Shape<Rank>& u, const Shape<Rank>& v) const {
        YuvPacking<Rank> mapping{y, order, {}};
        Shape<Rank> doubled = u;
        doubled[0] = saturating_product(u[0], 2);
        if (doubled != y || u != v) {
            mapping.fault = {
                "Y is {} wide, U {} and V {}; wanted U and V half as wide as Y, and otherwise of its shape",
                {y[0], u[0], v[0]}};
        }
        std::shift_right(mapping.extents.begin(), mapping.extents.end(), 1);
        mapping.extents[0] = 2;
        return mapping;
    }
};

} // namespace weft::detail

// Packed 4:2:2 video is a view of {2, width, height, ...} with an even width; U and V are half as wide as Y. Other
// pixels need nothing special: `at<0>` takes a channel of RGB or of NV12's second plane, and `stack<0>` combines them.
namespace weft::inline WEFT_ISA {

/// Views of Y, U and V.
template <class T, std::size_t Rank>
    requires(Rank >= 2)
std::array<View<T, Rank - 1>, 3> yuv_channels(const View<T, Rank>& packed, PackedYuv order) {
    return detail::generate<3>([&](std::size_t channel) {
        if (!packed.fault() && (packed.extent(0) != 2 || packed.extent(1) % 2 != 0)) {
            return View<T, Rank - 1>(
                {"packed YUV has extents {} and {}; wanted 2 and an even width", {packed.extent(0), packed.extent(1)}});
        }
        const detail::ChannelPlace place = detail::place_in(order, channel);
        return slice<0>(at<0>(packed, place.byte), std::min(place.phase, packed.extent(1)), packed.extent(1),
                        place.period);
    });
}

/// The reverse, lazily: U and V are half as wide as Y.
template <class Y, class U, class V>
    requires detail::Joinable<Y, U, V>
auto pack_yuv(const Y& y, const U& u, const V& v, PackedYuv order) {
    return detail::moved<detail::facts<Y>.rank + 1>(detail::PackingYuv{order}, y, u, v);
}

} // namespace weft::inline WEFT_ISA
