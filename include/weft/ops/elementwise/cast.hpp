#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class To, Overflow Rule>
inline constexpr auto resized_to = [](const auto& x) { return resize_integers<To, Rule>(x); };
template <class To>
inline constexpr auto sign_flipped = [](auto x) { return simd::as<To>(simd::as<std::uint8_t>(x) ^ simd::Bytes(0x80)); };

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// The nearest value that `To` holds: integers saturate, floats round to integers by `Mode`, and NaN gives 0. To or
/// from a 16-bit float, it goes through `float`.
template <class To, Rounding Mode = Rounding::toward_zero, class A>
    requires(Number<To> || Half<To>) && Numbers<A>
constexpr auto cast(const A& a) {
    return detail::apply_operation(detail::Convert<To, Mode>{}, a);
}

/// Between integers. With Overflow::wrap it keeps the low bits: s16 -2 gives u8 254.
template <Integer To, Overflow Rule, class A>
    requires Integers<A>
constexpr auto cast(const A& a) {
    return detail::apply_operation(detail::resized_to<To, Rule>, a);
}

/// u8 to s8 or back, moving every value by 128.
template <ElementsAre<std::uint8_t, std::int8_t> A>
constexpr auto flip_signedness(const A& a) {
    using To = std::conditional_t<std::is_signed_v<detail::ElementOf<A>>, std::uint8_t, std::int8_t>;
    return detail::apply_per_register(detail::sign_flipped<To>, a);
}

} // namespace weft::inline WEFT_ISA
