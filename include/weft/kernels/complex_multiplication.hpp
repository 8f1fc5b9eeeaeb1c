#pragma once

#include <weft/kernels/facade_kernel.hpp>
#include <weft/runtime/activation_info.hpp>

namespace weft {

/// The complex product of two-channel (real, imaginary) F32 tensors, each real product rounded before it is added.
/// Either input broadcasts on any axis, and may be the output. An enabled activation is refused.
/// Slots: ACL_SRC_0, ACL_SRC_1, ACL_DST.
class ComplexPixelWiseMultiplicationKernel : public FacadeKernel {
public:
    const char* name() const override { return "ComplexPixelWiseMultiplicationKernel"; }

    [[nodiscard]] static Status validate(const ITensorInfo* input1, const ITensorInfo* input2,
                                         const ITensorInfo* output, const ActivationLayerInfo& activation = {});
    void configure(const ITensorInfo* input1, const ITensorInfo* input2, ITensorInfo* output,
                   const ActivationLayerInfo& activation = {});
    void configure(const ITensor* input1, const ITensor* input2, ITensor* output,
                   const ActivationLayerInfo& activation = {}) {
        configure(info_of(input1), info_of(input2), info_of(output), activation);
        bind({output, input1, input2});
    }
};

} // namespace weft
