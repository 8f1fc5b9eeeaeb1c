#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Function, class... Elements>
struct UserOperation {
    [[no_unique_address]] Function function;

    template <class... Batches>
    WEFT_IN_LOOP auto operator()(const Batches&... batches) const {
        return function(batches...);
    }

    /// Tries the function on zeros.
    Fault fault() const {
        batch_fault = {};
        function(Batch<Elements, std::max({lanes_of<Elements>...})>::broadcast({})...);
        return batch_fault;
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// A user's own element-wise operation. `function` is generic: it receives one Batch for each operand, of that
/// operand's element type, and returns a Batch or Mask. It may use every element-wise operation on them, and
/// `per_register` to reach xsimd. It may see an element twice, and zeros as padding. A constant inside it that does
/// not fit fails `assign`, as elsewhere.
template <class Function, Operand... Operands>
    requires(sizeof...(Operands) > 0 && SameRank<Operands...>)
constexpr auto elementwise(const Function& function, const Operands&... operands) {
    return detail::apply_operation(detail::UserOperation<Function, detail::ElementOf<Operands>...>{function},
                                   detail::adapt<detail::ElementOf<Operands>>(operands)...);
}

} // namespace weft::inline WEFT_ISA
