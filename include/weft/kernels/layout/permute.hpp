#pragma once

#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// Reorders axes: output axis i is input axis perm[i]. Any type, channels and rank; bits are copied unchanged. A short
/// `perm` leaves the higher axes in place. The output has the input's type and quantisation. Not in place.
struct PermuteKernel : detail::KernelTaking<PermuteKernel, detail::Input, detail::Output, PermutationVector> {
    static constexpr const char* kernel_name = "PermuteKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const PermutationVector& perm);
};

} // namespace weft
