#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Function>
struct Comparing {
    template <class T, std::size_t N>
    WEFT_IN_LOOP Mask<sizeof(T), N> operator()(const Batch<T, N>& x, const Batch<T, N>& y) const {
        return {per_register(Function{}, x, y)};
    }
};

template <class Function, class A, class B>
constexpr auto compare(Function /*function*/, const A& a, const B& b) {
    return apply_to_common(Comparing<Function>{}, a, b);
}

inline constexpr auto is_equal_to = [](auto x, auto y) { return simd::equal(x, y); };
inline constexpr auto is_other_than = [](auto x, auto y) { return ~simd::equal(x, y); };
inline constexpr auto is_below = [](auto x, auto y) { return simd::less(x, y); };
inline constexpr auto is_at_most = [](auto x, auto y) { return simd::less_equal(x, y); };
inline constexpr auto is_above = [](auto x, auto y) { return simd::less(y, x); };
inline constexpr auto is_at_least = [](auto x, auto y) { return simd::less_equal(y, x); };

/// The standard library tries `operator<` and its kin by name on pointers. Clang 19 refuses such an operator before it
/// reads its constraints.
template <class A, class B>
using NotBothPointers =
    std::enable_if_t<!std::is_pointer_v<A> || !std::is_pointer_v<B>>; // NOLINT(modernize-use-constraints)

} // namespace weft::detail::inline WEFT_ISA

// Each gives u8: 255 where it holds, else 0. With NaN only != holds.
namespace weft::inline WEFT_ISA {

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator==(const A& a, const B& b) {
    return detail::compare(detail::is_equal_to, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator!=(const A& a, const B& b) {
    return detail::compare(detail::is_other_than, a, b);
}

template <class A, class B, class = detail::NotBothPointers<A, B>>
    requires Numbers<A, B>
constexpr auto operator<(const A& a, const B& b) {
    return detail::compare(detail::is_below, a, b);
}

template <class A, class B, class = detail::NotBothPointers<A, B>>
    requires Numbers<A, B>
constexpr auto operator<=(const A& a, const B& b) {
    return detail::compare(detail::is_at_most, a, b);
}

template <class A, class B, class = detail::NotBothPointers<A, B>>
    requires Numbers<A, B>
constexpr auto operator>(const A& a, const B& b) {
    return detail::compare(detail::is_above, a, b);
}

template <class A, class B, class = detail::NotBothPointers<A, B>>
    requires Numbers<A, B>
constexpr auto operator>=(const A& a, const B& b) {
    return detail::compare(detail::is_at_least, a, b);
}

} // namespace weft::inline WEFT_ISA
