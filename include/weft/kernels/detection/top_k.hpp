#pragma once

#include <weft/core/detection_options.hpp>
#include <weft/kernels/kernel_taking.hpp>

// These take any number. Quantised types are compared by their codes.
namespace weft {

/// The k largest values along an axis, from the largest down, and their indices: S32, or U32 or S64 if they have that
/// type. Of equals the lower index comes first, and NaN is above all. The window has one step on that axis.
struct TopKKernel : detail::KernelTaking<TopKKernel, detail::Input, detail::Output, detail::Output, Index,
                                         detail::AnyAxis, TopOrder> {
    static constexpr const char* kernel_name = "TopKKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* values, const ITensorInfo* indices,
                                    Index k, detail::AnyAxis axis = 0, TopOrder order = TopOrder::largest);
};

/// For each row of `predictions`, (classes, rows): U8 1 if fewer than k classes score above the row's target, and else
/// 0. A target that scores NaN is out. `targets` is U32 or S32, and a run refuses one that is no class.
struct InTopKKernel : detail::KernelTaking<InTopKKernel, detail::Input, detail::Input, detail::Output, unsigned> {
    static constexpr const char* kernel_name = "InTopKKernel";
    static detail::Prepared prepare(const ITensorInfo* predictions, const ITensorInfo* targets,
                                    const ITensorInfo* output, unsigned k);
};

} // namespace weft
