#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// An activation function. The floats take all. QASYMM8 and QASYMM8_SIGNED take the three clamping RELUs, LEAKY_RELU,
/// GELU, SILU, HARD_SIGMOID, LOGISTIC, TANH and HARD_SWISH; QSYMM16 takes the last three. Quantised LOGISTIC and TANH
/// have one output quantisation, which spans their range. A null output means in place.
struct ActivationKernel : detail::KernelTaking<ActivationKernel, detail::Input, detail::Output, ActivationLayerInfo> {
    static constexpr const char* kernel_name = "ActivationKernel";
    static detail::MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output,
                                     const ActivationLayerInfo& activation);

    using Forms::configure;
    void configure(ITensor* input, ITensor* output, const ActivationLayerInfo& activation) {
        configure_tensors(detail::Input{input}, output == nullptr ? input : output, activation);
    }

    using Forms::run_once;
    [[nodiscard]] static Status run_once(ITensor* input, ITensor* output, const ActivationLayerInfo& activation) {
        return run_tensors(detail::Input{input}, output == nullptr ? input : output, activation);
    }
};

} // namespace weft
