#pragma once

#include <weft/kernels/kernel_taking.hpp>

// Data-movement kernels take any type, channels and rank, and copy bits unchanged. The output has the input's type and
// quantisation. It may not overlap the input, except that these three accept a copy of each element onto itself.
namespace weft {

/// Reorders axes: output axis i is input axis perm[i]. A short `perm` leaves the higher axes in place.
struct PermuteKernel : detail::KernelTaking<PermuteKernel, detail::Input, detail::Output, PermutationVector> {
    static constexpr const char* kernel_name = "PermuteKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const PermutationVector& perm);
};

/// Swaps axes 0 and 1.
struct TransposeKernel : detail::KernelTaking<TransposeKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "TransposeKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

/// Between tensors of one shape, whatever their strides.
struct CopyKernel : detail::KernelTaking<CopyKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "CopyKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
