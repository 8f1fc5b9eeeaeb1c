#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {
namespace detail {

extern const MapTables bitwise_and_table, bitwise_not_table, bitwise_or_table, bitwise_xor_table, logical_and_table,
    logical_not_table, logical_or_table;

} // namespace detail

/// On U8, where all but 0 is true. The result is 1 or 0.
using LogicalAndKernel = detail::BinaryKernel<"LogicalAndKernel", detail::logical_and_table>;
using LogicalOrKernel = detail::BinaryKernel<"LogicalOrKernel", detail::logical_or_table>;
using LogicalNotKernel = detail::UnaryKernel<"LogicalNotKernel", detail::logical_not_table>;

/// On the bits of any number.
using BitwiseAndKernel = detail::BinaryKernel<"BitwiseAndKernel", detail::bitwise_and_table>;
using BitwiseOrKernel = detail::BinaryKernel<"BitwiseOrKernel", detail::bitwise_or_table>;
using BitwiseXorKernel = detail::BinaryKernel<"BitwiseXorKernel", detail::bitwise_xor_table>;
using BitwiseNotKernel = detail::UnaryKernel<"BitwiseNotKernel", detail::bitwise_not_table>;

} // namespace weft
