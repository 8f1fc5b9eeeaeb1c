#pragma once

#include <weft/engine/operands.hpp>

namespace weft::inline WEFT_ISA {

/// A user's own element-wise operation. `function` is generic: it receives one Batch for each operand, of that
/// operand's element type, and returns a Batch or Mask. It may use every element-wise operation on them, and
/// `per_register` to reach xsimd. It may see an element twice, and zeros as padding. An integer constant inside it that
/// does not fit is clamped.
template <class Function, Operand... Operands>
    requires(sizeof...(Operands) > 0 && SameRank<Operands...>)
constexpr auto elementwise(Function function, const Operands&... operands) {
    return detail::apply_operation(function, detail::adapt<detail::ElementOf<Operands>>(operands)...);
}

} // namespace weft::inline WEFT_ISA
