#pragma once

#include <weft/kernels/facade_kernel.hpp>

namespace weft {

/// output = condition != 0 ? x : y, moving bits. x, y and the output share shape, type and quantisation, which may be
/// any. The condition is U8: of x's shape, or of rank 1 and as long as x's highest axis, to pick whole slices. An input
/// may be the output. Slots: ACL_SRC_0 (condition), ACL_SRC_1 (x), ACL_SRC_2 (y), ACL_DST.
class SelectKernel : public FacadeKernel {
public:
    const char* name() const override { return "SelectKernel"; }

    [[nodiscard]] static Status validate(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y,
                                         const ITensorInfo* output);
    void configure(const ITensorInfo* condition, const ITensorInfo* x, const ITensorInfo* y, ITensorInfo* output);
    void configure(const ITensor* condition, const ITensor* x, const ITensor* y, ITensor* output) {
        configure(info_of(condition), info_of(x), info_of(y), info_of(output));
        bind({output, condition, x, y});
    }
};

} // namespace weft
