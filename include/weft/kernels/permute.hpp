#pragma once

#include <weft/kernels/facade_kernel.hpp>

namespace weft {

/// Reorders axes: output axis i is input axis perm[i]. Any type, channels and rank; bits are copied unchanged. A short
/// `perm` leaves the higher axes in place. The output has the input's type and quantisation. Not in place.
/// Slots: ACL_SRC, ACL_DST.
class PermuteKernel : public FacadeKernel {
public:
    const char* name() const override { return "PermuteKernel"; }

    [[nodiscard]] static Status validate(const ITensorInfo* input, const ITensorInfo* output,
                                         const PermutationVector& perm);
    void configure(const ITensorInfo* input, ITensorInfo* output, const PermutationVector& perm);
    void configure(const ITensor* input, ITensor* output, const PermutationVector& perm) {
        configure(info_of(input), info_of(output), perm);
        bind({output, input});
    }
};

} // namespace weft
