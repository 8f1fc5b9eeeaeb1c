#pragma once

#include <weft/kernels/facade_kernel.hpp>

namespace weft {

/// The exact |input1 - input2|, clamped to the output's type. One channel of U8, S8, U16, S16, S32 or F32 throughout,
/// or any mix of U8 and S16 into S16. An output without a type gets the wider input's. Either input broadcasts, and
/// may be the output. Slots: ACL_SRC_0, ACL_SRC_1, ACL_DST.
class AbsoluteDifferenceKernel : public FacadeKernel {
public:
    const char* name() const override { return "AbsoluteDifferenceKernel"; }

    [[nodiscard]] static Status validate(const ITensorInfo* input1, const ITensorInfo* input2,
                                         const ITensorInfo* output);
    void configure(const ITensorInfo* input1, const ITensorInfo* input2, ITensorInfo* output);
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output) {
        configure(info_of(input1), info_of(input2), info_of(output));
        bind({output, input1, input2});
    }
};

} // namespace weft
