#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/distribution.hpp>
#include <weft/runtime/lut.hpp>

// None of these can be split.
namespace weft {

/// At (x, y), the sum of the U8 image up to and including there, modulo 2^32: `box_sum` takes exact sums from it.
/// The image lies where a filter's does.
struct IntegralImageKernel : detail::KernelTaking<IntegralImageKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "IntegralImageKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

/// From 256 counts, their inclusive running sum and the U8 table that equalises them. The U8 input is not read.
struct CumulativeDistributionKernel : detail::KernelTaking<CumulativeDistributionKernel, detail::Input,
                                                           const IDistribution1D*, IDistribution1D*, ILut*> {
    static constexpr const char* kernel_name = "CumulativeDistributionKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const IDistribution1D* distribution,
                                    const IDistribution1D* cumulative_sum, const ILut* output);
};

/// Spreads the U8 values present over 0 to 255, rounding halves up. A flat image is unchanged. It may work in place.
struct EqualizeHistogramKernel : detail::KernelTaking<EqualizeHistogramKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "EqualizeHistogramKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
