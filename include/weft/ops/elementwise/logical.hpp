#pragma once

#include <weft/ops/elementwise/select.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Combines conditions at the width of the first, so that comparisons need not pass through bytes.
template <class Function>
struct Logical {
    static constexpr bool takes_masks = true;
    [[no_unique_address]] Function function;

    template <class... Conditions>
    WEFT_IN_LOOP auto operator()(const Conditions&... conditions) const {
        return combine(as_mask(conditions)...);
    }

    template <std::size_t Size, std::size_t N, class... Others>
    WEFT_IN_LOOP Mask<Size, N> combine(const Mask<Size, N>& first, const Others&... others) const {
        return {per_register(function, first.lanes, resize_mask<Size>(others).lanes...)};
    }

    template <class Condition>
    WEFT_IN_LOOP static auto as_mask(const Condition& condition) {
        if constexpr (is_mask<Condition>) {
            return condition;
        } else {
            return Mask<1, Condition::size>{
                per_register([](auto lanes) { return ~lanes; }, where_zero(condition).lanes)};
        }
    }
};

template <class Function, class... Conditions>
constexpr auto apply_logical(Function function, const Conditions&... conditions) {
    return apply_operation(Logical<Function>{function}, conditions...);
}

inline constexpr auto true_in_both = [](auto x, auto y) { return x & y; };
inline constexpr auto true_in_either = [](auto x, auto y) { return x | y; };
inline constexpr auto true_in_none = [](auto x) { return ~x; };

} // namespace weft::detail::inline WEFT_ISA

// Each takes u8, in which all but 0 is true, and gives 255 or 0. Both sides are always computed.
namespace weft::inline WEFT_ISA {

template <Condition A, Condition B>
    requires SameRank<A, B>
constexpr auto operator&&(const A& a, const B& b) {
    return detail::apply_logical(detail::true_in_both, a, b);
}

template <Condition A, Condition B>
    requires SameRank<A, B>
constexpr auto operator||(const A& a, const B& b) {
    return detail::apply_logical(detail::true_in_either, a, b);
}

template <Condition A>
constexpr auto operator!(const A& a) {
    return detail::apply_logical(detail::true_in_none, a);
}

} // namespace weft::inline WEFT_ISA
