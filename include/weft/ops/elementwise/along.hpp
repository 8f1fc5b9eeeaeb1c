#pragma once

#include <weft/engine/expression/operands.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Integers of mixed types meet in a signed one, or a negative value would not survive beside an unsigned one.
template <class... Values>
using CommonConstant = std::conditional_t<((std::integral<Values> && ...) &&
                                           !(std::same_as<Values, std::common_type_t<Values...>> && ...)),
                                          std::int64_t, std::common_type_t<Values...>>;

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// One constant for each index of axis `Axis`, the same along all others: per-channel means, for example. Like a
/// plain value, it takes its element type from what it meets.
template <std::size_t Axis, detail::Constant... Values>
    requires(sizeof...(Values) > 0)
constexpr Along<Axis, detail::CommonConstant<Values...>, sizeof...(Values)> along(Values... values) {
    detail::Fault fault;
    const std::array common{detail::convert_constant<detail::CommonConstant<Values...>>(values, fault)...};
    return {common, fault};
}

} // namespace weft::inline WEFT_ISA
