#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t N>
WEFT_IN_LOOP inline Mask<1, N> where_zero(const Batch<std::uint8_t, N>& bytes) {
    return {per_register([](simd::Bytes lanes) { return simd::equal(lanes, simd::Bytes(std::uint8_t{0})); }, bytes)};
}

struct Select {
    static constexpr bool takes_masks = true;

    template <class Condition, class X, class Y>
    WEFT_IN_LOOP auto operator()(const Condition& condition, const X& x, const Y& y) const {
        if constexpr (is_mask<Condition>) {
            return blend(condition, as_batch(x), as_batch(y));
        } else {
            return blend(where_zero(condition), as_batch(y), as_batch(x));
        }
    }

    template <std::size_t MaskSize, class T, std::size_t N>
    WEFT_IN_LOOP static Batch<T, N> blend(const Mask<MaskSize, N>& mask, const Batch<T, N>& if_set,
                                          const Batch<T, N>& if_clear) {
        auto lanes = resize_mask<sizeof(LaneOf<T>)>(mask).lanes.registers;
        return {generate<Batch<T, N>::register_count>([&](std::size_t i) {
            return simd::blend(lanes[i / Batch<T, N>::planes], if_set.registers[i], if_clear.registers[i]);
        })};
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Elements of type u8, in which any value but 0 is true.
template <class T>
concept Condition = Compatible<T> && std::same_as<detail::ElementOf<T>, std::uint8_t>;

/// x where the condition is true, else y. It moves bits, for elements of any type.
template <Condition C, Operand X, Operand Y>
    requires SameRank<C, X, Y> && SameElement<X, Y>
constexpr auto select(const C& condition, const X& x, const Y& y) {
    using T = detail::CommonElement<X, Y>;
    return detail::apply_operation(detail::Select{}, condition, detail::adapt<T>(x), detail::adapt<T>(y));
}

} // namespace weft::inline WEFT_ISA
