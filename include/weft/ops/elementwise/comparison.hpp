#pragma once

#include <weft/engine/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Function, class A, class B>
constexpr auto compare(Function function, const A& a, const B& b) {
    return apply_to_common(
        [function]<class T, std::size_t N>(const Batch<T, N>& x, const Batch<T, N>& y) {
            return Mask<sizeof(T), N>{per_register(function, x, y)};
        },
        a, b);
}

} // namespace weft::detail::inline WEFT_ISA

// Each gives u8: 255 where it holds, else 0. With NaN only != holds.
namespace weft::inline WEFT_ISA {

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator==(const A& a, const B& b) {
    return detail::compare([](auto x, auto y) { return detail::simd::equal(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator!=(const A& a, const B& b) {
    return detail::compare([](auto x, auto y) { return ~detail::simd::equal(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator<(const A& a, const B& b) {
    return detail::compare([](auto x, auto y) { return detail::simd::less(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator<=(const A& a, const B& b) {
    return detail::compare([](auto x, auto y) { return detail::simd::less_equal(x, y); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator>(const A& a, const B& b) {
    return detail::compare([](auto x, auto y) { return detail::simd::less(y, x); }, a, b);
}

template <class A, class B>
    requires Numbers<A, B>
constexpr auto operator>=(const A& a, const B& b) {
    return detail::compare([](auto x, auto y) { return detail::simd::less_equal(y, x); }, a, b);
}

} // namespace weft::inline WEFT_ISA
