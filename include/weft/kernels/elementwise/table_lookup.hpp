#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>
#include <weft/runtime/lut.hpp>

namespace weft {

/// lut[x + index_offset], all in U8 or all in S16. A U8 table has 256 entries. An S16 input outside the table leaves
/// its output element as it was. Each run reads the table afresh.
struct TableLookupKernel : detail::KernelTaking<TableLookupKernel, detail::Input, const ILut*, detail::Output> {
    static constexpr const char* kernel_name = "TableLookupKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ILut* lut, const ITensorInfo* output);
};

} // namespace weft
