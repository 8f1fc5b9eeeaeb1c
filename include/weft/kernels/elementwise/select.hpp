#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// output = condition != 0 ? x : y, moving bits. x, y and the output share shape, type and quantisation, which may be
/// any. The condition is U8: of x's shape, or of rank 1 and as long as x's highest axis, to pick whole slices.
struct SelectKernel : detail::KernelTaking<SelectKernel, detail::Input, detail::Input, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "SelectKernel";
    static detail::Prepared prepare(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y,
                                    const ITensorInfo* output);
};

} // namespace weft
