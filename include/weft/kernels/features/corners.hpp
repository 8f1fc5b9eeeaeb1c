#pragma once

#include <weft/core/feature_options.hpp>
#include <weft/kernels/kernel_taking.hpp>

// A kernel that lists points borrows the list and the Listed, which each run writes afresh. It cannot be split.
namespace weft {

/// `fast_corners`.
struct FastCornersKernel
    : detail::KernelTaking<FastCornersKernel, detail::Input, std::span<FeaturePoint>, Listed*, FastOptions> {
    static constexpr const char* kernel_name = "FastCornersKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::span<FeaturePoint> corners, Listed* listed,
                                    const FastOptions& options = {});
};

/// `corner_scores`, into F32 of the input's shape.
struct CornerScoresKernel : detail::KernelTaking<CornerScoresKernel, detail::Input, detail::Output, CornerScoring> {
    static constexpr const char* kernel_name = "CornerScoresKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const CornerScoring& scoring = {});
};

/// `strongest_peaks` of the `corner_scores` of an image, in one pass. An input of F32 holds scores already.
struct StrongestCornersKernel : detail::KernelTaking<StrongestCornersKernel, detail::Input, std::span<FeaturePoint>,
                                                     Listed*, PeakSelection, CornerScoring> {
    static constexpr const char* kernel_name = "StrongestCornersKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::span<FeaturePoint> corners, Listed* listed,
                                    const PeakSelection& selection = {}, const CornerScoring& scoring = {});
};

} // namespace weft
