#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {
namespace detail {

extern const MapTables absolute_value_table, atan2_table, cos_table, exp_table, floor_table, log_table, negation_table,
    round_table, rsqrt_table, sin_table;

} // namespace detail

/// In S32, F16 or F32. INT32_MIN gives INT32_MAX.
using NegationKernel = detail::UnaryKernel<"NegationKernel", detail::negation_table>;
using AbsoluteValueKernel = detail::UnaryKernel<"AbsoluteValueKernel", detail::absolute_value_table>;

/// In F16 or F32. Halves go to even.
using RoundKernel = detail::UnaryKernel<"RoundKernel", detail::round_table>;
using FloorKernel = detail::UnaryKernel<"FloorKernel", detail::floor_table>;

/// In F16 or F32, within 4 ULP and with C's special cases. Angles are in radians.
using RsqrtKernel = detail::UnaryKernel<"RsqrtKernel", detail::rsqrt_table>;
using ExpKernel = detail::UnaryKernel<"ExpKernel", detail::exp_table>;
using LogKernel = detail::UnaryKernel<"LogKernel", detail::log_table>;
using SinKernel = detail::UnaryKernel<"SinKernel", detail::sin_table>;
using CosKernel = detail::UnaryKernel<"CosKernel", detail::cos_table>;
/// The angle of the point (input2, input1).
using Atan2Kernel = detail::BinaryKernel<"Atan2Kernel", detail::atan2_table>;

} // namespace weft
