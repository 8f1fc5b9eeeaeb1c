#pragma once

#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// ONNX's Gather: the axes of `indices`, which is U32, S32 or S64, take the place of `axis`. A negative axis or index
/// counts from the end. A run that finds an index outside the axis throws Error and writes nothing.
struct GatherKernel : detail::KernelTaking<GatherKernel, detail::Input, detail::Input, detail::Output, int> {
    static constexpr const char* kernel_name = "GatherKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* indices, const ITensorInfo* output,
                                    int axis = 0);
};

} // namespace weft
