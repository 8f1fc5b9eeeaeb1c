#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Applies function(lanes..., bits).
template <class Function>
struct Shifting {
    Fault fault;
    Index bits;

    template <class... Batches>
    WEFT_IN_LOOP auto operator()(const Batches&... batches) const {
        return per_register([&](auto... lanes) { return Function{}(lanes..., static_cast<int>(bits)); }, batches...);
    }
};

/// The count must be below the bits of T.
template <Integer T, class Function>
constexpr Shifting<Function> shift_by(std::integral auto given, Function /*function*/) {
    Fault ignored;
    const auto count = convert_constant<Index>(given, ignored);
    constexpr Index most = 8 * sizeof(T) - 1;
    return {count >= 0 && count <= most ? Fault{} : Fault{"a shift is {}; wanted 0 to {}", {count, most}},
            std::clamp<Index>(count, 0, most)};
}

inline constexpr auto bits_of_both = [](auto x, auto y) { return x & y; };
inline constexpr auto bits_of_either = [](auto x, auto y) { return x | y; };
inline constexpr auto bits_of_one = [](auto x, auto y) { return x ^ y; };
inline constexpr auto other_bits_of = [](auto x) { return ~x; };
inline constexpr auto shifted_right = [](auto x, int bits) { return simd::shift_right(x, bits); };
template <class T, Overflow Rule>
inline constexpr auto shifted_left = [](auto x, int bits) {
    using Lanes = decltype(x);
    Lanes shifted = simd::shift_left(x, bits);
    if constexpr (Rule == Overflow::wrap) {
        return shifted;
    } else {
        auto negative = simd::as<T>(simd::less(x, Lanes(T{0})));
        auto fits = simd::equal(simd::shift_right(shifted, bits), x);
        return simd::blend(fits, shifted, Lanes(std::numeric_limits<T>::max()) ^ negative);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// These four act on the bits of integers.
template <class A, class B>
    requires Integers<A, B>
constexpr auto operator&(const A& a, const B& b) {
    return detail::apply_per_register(detail::bits_of_both, a, b);
}

template <class A, class B>
    requires Integers<A, B>
constexpr auto operator|(const A& a, const B& b) {
    return detail::apply_per_register(detail::bits_of_either, a, b);
}

template <class A, class B>
    requires Integers<A, B>
constexpr auto operator^(const A& a, const B& b) {
    return detail::apply_per_register(detail::bits_of_one, a, b);
}

template <class A>
    requires Integers<A>
constexpr auto operator~(const A& a) {
    return detail::apply_per_register(detail::other_bits_of, a);
}

/// floor(a / 2^count). A count below 0, or of the type's bits or more, fails `assign`.
template <class A, std::integral Count>
    requires Integers<A>
constexpr auto operator>>(const A& a, Count count) {
    return detail::apply_operation(detail::shift_by<detail::ElementOf<A>>(count, detail::shifted_right), a);
}

/// a * 2^count, with the same counts.
template <Overflow Rule = Overflow::saturate, class A>
    requires Integers<A>
constexpr auto shift_left(const A& a, std::integral auto count) {
    using T = detail::ElementOf<A>;
    return detail::apply_operation(detail::shift_by<T>(count, detail::shifted_left<T, Rule>), a);
}

/// shift_left, saturating.
template <class A, std::integral Count>
    requires Integers<A>
constexpr auto operator<<(const A& a, Count count) {
    return weft::shift_left(a, count);
}

} // namespace weft::inline WEFT_ISA
