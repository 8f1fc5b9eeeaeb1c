#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {
namespace detail {

extern const MapTables absolute_value_table, atan2_table, ceil_table, cos_table, erf_table, exp_table, floor_table,
    log_table, log2_table, log10_table, negation_table, reciprocal_table, round_table, rsqrt_table, sign_table,
    sin_table;

} // namespace detail

/// Of any number. Integers saturate.
using NegationKernel = detail::UnaryKernel<"NegationKernel", detail::negation_table>;
using AbsoluteValueKernel = detail::UnaryKernel<"AbsoluteValueKernel", detail::absolute_value_table>;
/// -1, 0 or 1. Zeros and NaN stay as they are.
using SignKernel = detail::UnaryKernel<"SignKernel", detail::sign_table>;

/// Of floats, exactly. Halves go to even.
using RoundKernel = detail::UnaryKernel<"RoundKernel", detail::round_table>;
using FloorKernel = detail::UnaryKernel<"FloorKernel", detail::floor_table>;
using CeilKernel = detail::UnaryKernel<"CeilKernel", detail::ceil_table>;
using ReciprocalKernel = detail::UnaryKernel<"ReciprocalKernel", detail::reciprocal_table>;

/// Of floats, within 4 ULP and with C's special cases. Angles are in radians.
using RsqrtKernel = detail::UnaryKernel<"RsqrtKernel", detail::rsqrt_table>;
using ExpKernel = detail::UnaryKernel<"ExpKernel", detail::exp_table>;
using ErfKernel = detail::UnaryKernel<"ErfKernel", detail::erf_table>;
using LogKernel = detail::UnaryKernel<"LogKernel", detail::log_table>;
using Log2Kernel = detail::UnaryKernel<"Log2Kernel", detail::log2_table>;
using Log10Kernel = detail::UnaryKernel<"Log10Kernel", detail::log10_table>;
using SinKernel = detail::UnaryKernel<"SinKernel", detail::sin_table>;
using CosKernel = detail::UnaryKernel<"CosKernel", detail::cos_table>;
/// The angle of the point (input2, input1).
using Atan2Kernel = detail::BinaryKernel<"Atan2Kernel", detail::atan2_table>;

} // namespace weft
