#pragma once

#include <weft/engine/operands.hpp>

namespace weft::inline WEFT_ISA {

/// One constant for each index of axis `Axis`, the same along all others: per-channel means, for example. Like a
/// plain value, it takes its element type from what it meets.
template <std::size_t Axis, detail::Constant... Values>
    requires(sizeof...(Values) > 0)
constexpr Along<Axis, std::common_type_t<Values...>, sizeof...(Values)> along(Values... values) {
    detail::Misfit misfit;
    const std::array common{detail::convert_constant<std::common_type_t<Values...>>(values, misfit)...};
    return {common, misfit};
}

} // namespace weft::inline WEFT_ISA
