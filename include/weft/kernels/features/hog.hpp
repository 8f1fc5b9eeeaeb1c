#pragma once

#include <weft/core/feature_options.hpp>
#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// `hog`, into F32 (a block's values, blocks across, blocks down).
struct HogKernel : detail::KernelTaking<HogKernel, detail::Input, detail::Output, HogOptions> {
    static constexpr const char* kernel_name = "HogKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const HogOptions& options = {});
};

/// `detect_windows`, in the `hog` of an image or in F32 that holds that already. Each run reads the model's weights,
/// and writes the list and the Listed afresh. It cannot be split.
struct HogDetectorKernel
    : detail::KernelTaking<HogDetectorKernel, detail::Input, std::span<FeaturePoint>, Listed*, HogModel, double> {
    static constexpr const char* kernel_name = "HogDetectorKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::span<FeaturePoint> windows, Listed* listed,
                                    const HogModel& model, double threshold = 0);
};

} // namespace weft
