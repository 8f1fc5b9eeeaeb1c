#pragma once

#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// Index k of the axis is the input's index indices[k]. A negative axis counts from the rank. `indices` is U32 or S32
/// of rank 1; a run that finds one outside the axis throws Error and writes nothing.
struct GatherKernel : detail::KernelTaking<GatherKernel, detail::Input, detail::Input, detail::Output, int> {
    static constexpr const char* kernel_name = "GatherKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* indices, const ITensorInfo* output,
                                    int axis = 0);
};

} // namespace weft
