#pragma once

#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/logical.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr auto thresholded = [](const auto& x, const auto& bound, const auto& yes, const auto& no) {
    return weft::select(x > bound, yes, no);
};
inline constexpr auto is_between = [](const auto& x, const auto& least, const auto& most) {
    return x >= least && x <= most;
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// `above` where a > limit, else `otherwise`, all in a's type.
template <class A, class Limit, class Above, class Otherwise>
    requires Numbers<A, Limit, Above, Otherwise>
constexpr auto threshold(const A& a, const Limit& limit, const Above& above, const Otherwise& otherwise) {
    return detail::apply_to_common(detail::thresholded, a, limit, above, otherwise);
}

/// u8 255 where low <= a <= high, else 0.
template <class A, class Low, class High>
    requires Numbers<A, Low, High>
constexpr auto in_range(const A& a, const Low& low, const High& high) {
    return detail::apply_to_common(detail::is_between, a, low, high);
}

} // namespace weft::inline WEFT_ISA
