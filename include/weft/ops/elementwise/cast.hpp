#pragma once

#include <weft/engine/operands.hpp>

namespace weft::inline WEFT_ISA {

/// The nearest value that `To` holds: integers saturate, floats round to integers by `Mode`, and NaN gives 0.
template <Number To, Rounding Mode = Rounding::toward_zero, class A>
    requires Numbers<A>
constexpr auto cast(const A& a) {
    return detail::apply_operation(detail::Convert<To, Mode>{}, a);
}

} // namespace weft::inline WEFT_ISA
