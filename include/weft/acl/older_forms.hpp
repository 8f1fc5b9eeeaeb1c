#pragma once

#include <weft/acl/types.hpp>

// Kernels whose options ACL also takes one by one, as it did before it had their infos.
namespace weft::detail {

struct AclScaleKernel : AlsoTaking<AclScaleKernel, KernelTaking<AclScaleKernel, Input, Output, ScaleKernelInfo>, Input,
                                   Output, InterpolationPolicy, BorderMode, PixelValue, SamplingPolicy, bool, bool> {
    static constexpr const char* kernel_name = ScaleKernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const ScaleKernelInfo& info) {
        return ScaleKernel::prepare(input, output, info);
    }
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, InterpolationPolicy policy,
                            BorderMode mode, const PixelValue& constant = {},
                            SamplingPolicy sampling = SamplingPolicy::CENTER, bool pads = true,
                            bool aligns_corners = false) {
        return prepare(input, output, {policy, mode, constant, sampling, pads, aligns_corners});
    }
};

struct AclThreshold : Function<ThresholdKernel> {
    using Function::configure;
    void configure(const ITensor* input, ITensor* output, std::uint8_t threshold, std::uint8_t if_false = 0,
                   std::uint8_t if_true = 0, ThresholdType type = ThresholdType::BINARY, std::uint8_t upper = 0) {
        configure(input, output, ThresholdKernelInfo(threshold, if_false, if_true, type, upper));
    }
};

} // namespace weft::detail
