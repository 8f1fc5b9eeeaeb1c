#pragma once

#include <weft/engine/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A shift by function(lanes, count), whose count must be below the bits of T.
template <Integer T, class Function>
constexpr auto shift_by(std::integral auto given, Function function) {
    Misfit ignored;
    const int count = convert_constant<int>(given, ignored);
    constexpr int most = 8 * sizeof(T) - 1;
    return requiring(
        {count >= 0 && count <= most, "a shift", static_cast<double>(given), "0 or more, and under the type's bits"},
        [function, bits = std::clamp(count, 0, most)](const auto&... batches) {
            return per_register([&](auto... lanes) { return function(lanes..., bits); }, batches...);
        });
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// These four act on the bits of integers.
template <class A, class B>
    requires Integers<A, B>
constexpr auto operator&(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return x & y; }, a, b);
}

template <class A, class B>
    requires Integers<A, B>
constexpr auto operator|(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return x | y; }, a, b);
}

template <class A, class B>
    requires Integers<A, B>
constexpr auto operator^(const A& a, const B& b) {
    return detail::apply_per_register([](auto x, auto y) { return x ^ y; }, a, b);
}

template <class A>
    requires Integers<A>
constexpr auto operator~(const A& a) {
    return detail::apply_per_register([](auto x) { return ~x; }, a);
}

/// floor(a / 2^count). A count below 0, or of the type's bits or more, fails `assign`.
template <class A, std::integral Count>
    requires Integers<A>
constexpr auto operator>>(const A& a, Count count) {
    const auto shift = [](auto x, int bits) { return detail::simd::shift_right(x, bits); };
    return detail::apply_operation(detail::shift_by<detail::ElementOf<A>>(count, shift), a);
}

/// a * 2^count, with the same counts.
template <Overflow Rule = Overflow::saturate, class A>
    requires Integers<A>
constexpr auto shift_left(const A& a, std::integral auto count) {
    using T = detail::ElementOf<A>;
    const auto shift = [](auto x, int bits) {
        using Lanes = decltype(x);
        Lanes shifted = detail::simd::shift_left(x, bits);
        if constexpr (Rule == Overflow::wrap) {
            return shifted;
        } else {
            auto negative = detail::simd::as<T>(detail::simd::less(x, Lanes(T{0})));
            auto fits = detail::simd::equal(detail::simd::shift_right(shifted, bits), x);
            return detail::simd::blend(fits, shifted, Lanes(std::numeric_limits<T>::max()) ^ negative);
        }
    };
    return detail::apply_operation(detail::shift_by<T>(count, shift), a);
}

/// shift_left, saturating.
template <class A, std::integral Count>
    requires Integers<A>
constexpr auto operator<<(const A& a, Count count) {
    return weft::shift_left(a, count);
}

} // namespace weft::inline WEFT_ISA
