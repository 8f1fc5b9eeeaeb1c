#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/scaled_product.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr auto exact_square_of = [](const auto& x) { return exact_product(x, x); };

constexpr auto weighted_step(float alpha) {
    return checked([alpha](const auto& sum, const auto& x) { return sum + (x - sum) * alpha; },
                   alpha >= 0 && alpha <= 1 ? Fault{} : Fault{"alpha is {real}; wanted 0 to 1", {real(alpha)}});
}

} // namespace weft::detail::inline WEFT_ISA

// Each gives an accumulator's next value: assign it to the accumulator. The plain one is `accumulator + a`.
namespace weft::inline WEFT_ISA {

/// accumulator + (a * a >> shift), saturating. `shift` is 0 to 15.
template <ElementsAre<std::int16_t> Accumulator, ElementsAre<std::uint8_t> A>
    requires SameRank<Accumulator, A>
constexpr auto accumulate_squared(const Accumulator& accumulator, const A& a, int shift) {
    // A square may exceed s16, so the sum is taken in u16, counted from the least s16.
    auto from_least = weft::cast<std::uint16_t, Overflow::wrap>(accumulator) ^ 0x8000;
    auto square = detail::apply_operation(detail::exact_square_of, a);
    return weft::cast<std::int16_t, Overflow::wrap>((from_least + (square >> shift)) ^ 0x8000);
}

/// accumulator + alpha * (a - accumulator) in `float`, for alpha from 0 to 1, cast to the accumulator's type. An
/// integer accumulator truncates, so it stalls where a step is under 1.
template <class Accumulator, class A>
    requires Numbers<Accumulator> && Numbers<A> && SameRank<Accumulator, A>
constexpr auto accumulate_weighted(const Accumulator& accumulator, const A& a, float alpha) {
    return weft::cast<detail::ElementOf<Accumulator>>(
        detail::apply_operation(detail::weighted_step(alpha), weft::cast<float>(accumulator), weft::cast<float>(a)));
}

} // namespace weft::inline WEFT_ISA
