#pragma once

#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// Counts into `found` the elements that are not 0, and lists the coordinates of as many as `indices` holds. That is
/// (the input's rank, capacity) of S32, U32 or S64; without a shape it gets room for all, and without a type S32. Axis
/// 0 varies fastest, and comes first. The input is any number: NaN counts, and -0 does not. It cannot be split.
struct NonZeroKernel : detail::KernelTaking<NonZeroKernel, detail::Input, detail::Output, std::size_t*> {
    static constexpr const char* kernel_name = "NonZeroKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* indices, std::size_t* found);
};

} // namespace weft
