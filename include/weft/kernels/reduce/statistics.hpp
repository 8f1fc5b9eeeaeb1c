#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/coordinates_array.hpp>
#include <weft/runtime/distribution.hpp>

// These take the input's valid region as it is at the run, and all its channels. Their window is that region as it was
// configured, or one step if it was empty. Totals of nothing are 0; a mean or extremes of nothing are refused. They
// keep the addresses of their results, and write them afresh each time that runs have covered the window: at once, or
// in parts from any threads. Any number of jobs may share a kernel. Only a scheduler's parts share the work: of parts
// that you run yourself, the last reads the whole image.
namespace weft {

/// Counts U8 value v in bin (v - offset) * bins / range. Offset is 0 to 256, range 1 to 256, and bins 1 to the range.
/// Counts stop at UINT32_MAX.
struct HistogramKernel : detail::KernelTaking<HistogramKernel, detail::Input, IDistribution1D*> {
    static constexpr const char* kernel_name = "HistogramKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const IDistribution1D* output);
};

/// Of U8, from exact sums. The deviation divides by the count.
struct MeanStdDevKernel : detail::KernelTaking<MeanStdDevKernel, detail::Input, float*, float*> {
    static constexpr const char* kernel_name = "MeanStdDevKernel";
    static detail::Prepared prepare(const ITensorInfo* input, float* mean, float* stddev = nullptr);
};

/// Of U8 or S16, into int32_t, or of F32, into float. NaN is skipped; if there is nothing else, both are NaN. With
/// locations or counts it needs an image of two axes, or NHWC (1,W,H), lists every match row by row, and cannot be
/// split.
struct MinMaxLocationKernel
    : detail::KernelTaking<MinMaxLocationKernel, detail::Input, void*, void*, Coordinates2DArray*, Coordinates2DArray*,
                           std::uint32_t*, std::uint32_t*> {
    static constexpr const char* kernel_name = "MinMaxLocationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, void* min, void* max,
                                    Coordinates2DArray* min_loc = nullptr, Coordinates2DArray* max_loc = nullptr,
                                    std::uint32_t* min_count = nullptr, std::uint32_t* max_count = nullptr);
};

/// Of U8 or S8, exactly.
struct SumKernel : detail::KernelTaking<SumKernel, detail::Input, std::int64_t*> {
    static constexpr const char* kernel_name = "SumKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::int64_t* sum);
};

/// Of U8 or S8.
struct CountNonZeroKernel : detail::KernelTaking<CountNonZeroKernel, detail::Input, std::uint64_t*> {
    static constexpr const char* kernel_name = "CountNonZeroKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::uint64_t* count);
};

} // namespace weft
