#pragma once

#include <weft/core/histogram.hpp>
#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/bounded_array.hpp>
#include <weft/runtime/distribution.hpp>

namespace weft::detail {

/// The address of a result, which is a double or an Other.
template <class Other>
struct ResultAt {
    ResultAt(std::nullptr_t /*nowhere*/) {}
    template <OneOf<double, Other> T>
    ResultAt(T* result) : address(result), is_double(std::same_as<T, double>) {}

    void* address = nullptr;
    bool is_double = false;
};

/// The address of 32 bits, whose type the input decides.
struct WordAt {
    WordAt(void* result) : address(result) {}
    /// MinMaxKernel writes doubles.
    template <OneOf<double, std::int64_t, std::uint64_t> T>
    WordAt(T* result) = delete;

    void* address;
};

} // namespace weft::detail

// These take any number: an integer of 8 to 32 bits or a float. Quantised types count as plain integers. A mask is U8,
// and selects all channels where it is not 0. It, or a second input, has the input's shape or broadcasts to it.
//
// They take the input's valid region as it is at the run, and all its channels. Their window is that region as it was
// configured, or one step if it was empty. Totals of nothing are 0; a mean or extremes of nothing are refused. They
// keep the addresses of their results, and write them afresh each time that runs have covered the window: at once, or
// in parts from any threads. Any number of jobs may share a kernel. Only a scheduler's parts share the work: of parts
// that you run yourself, the last reads the whole image. Those that add up in `double` cannot be split.
namespace weft {

/// Counts values in 1 to 2^24 equal bins over a range. NaN and the values outside it are not counted. A distribution
/// has at most a bin for each whole number of its range, and its counts stop at UINT32_MAX. For U8 its offset is 0 to
/// 256 and its range 1 to 256, and only then can the kernel be split.
struct HistogramKernel
    : detail::AlsoTaking<HistogramKernel, detail::KernelTaking<HistogramKernel, detail::Input, IDistribution1D*>,
                         detail::Input, std::span<std::uint64_t>, ValueRange> {
    static constexpr const char* kernel_name = "HistogramKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const IDistribution1D* output);
    static detail::Prepared prepare(const ITensorInfo* input, std::span<std::uint64_t> counts, ValueRange range);
};

/// The greatest value of the darker class by Otsu's method. Integers of 8 or 16 bits have a bin for each value, and
/// other numbers 65,536 from their least to their greatest. It cannot be split.
struct OtsuThresholdKernel : detail::KernelTaking<OtsuThresholdKernel, detail::Input, double*> {
    static constexpr const char* kernel_name = "OtsuThresholdKernel";
    static detail::Prepared prepare(const ITensorInfo* input, double* threshold);
};

/// Into floats or doubles. The deviation divides by the count. Integers of 8 or 16 bits have exact sums, and other
/// numbers sums in `double` about the first.
struct MeanStdDevKernel : detail::KernelTaking<MeanStdDevKernel, detail::Input, detail::ResultAt<float>,
                                               detail::ResultAt<float>, detail::Input> {
    static constexpr const char* kernel_name = "MeanStdDevKernel";
    static detail::Prepared prepare(const ITensorInfo* input, detail::ResultAt<float> mean,
                                    detail::ResultAt<float> stddev = nullptr, const ITensorInfo* mask = nullptr);
};

/// NaN is skipped; if there is nothing else, both are NaN.
struct MinMaxKernel : detail::KernelTaking<MinMaxKernel, detail::Input, double*, double*, detail::Input> {
    static constexpr const char* kernel_name = "MinMaxKernel";
    static detail::Prepared prepare(const ITensorInfo* input, double* min, double* max,
                                    const ITensorInfo* mask = nullptr);
};

/// The same into 32 bits: floats into float, U32 into uint32_t and other integers into int32_t. With locations or
/// counts it needs an image of two axes, or NHWC (1,W,H), lists every match row by row, and cannot be split.
struct MinMaxLocationKernel
    : detail::KernelTaking<MinMaxLocationKernel, detail::Input, detail::WordAt, detail::WordAt, Coordinates2DArray*,
                           Coordinates2DArray*, std::uint32_t*, std::uint32_t*> {
    static constexpr const char* kernel_name = "MinMaxLocationKernel";
    static detail::Prepared prepare(const ITensorInfo* input, detail::WordAt min, detail::WordAt max,
                                    Coordinates2DArray* min_loc = nullptr, Coordinates2DArray* max_loc = nullptr,
                                    std::uint32_t* min_count = nullptr, std::uint32_t* max_count = nullptr);
};

/// Into a double. The sum of integers is exact, and may go into a std::int64_t; a run refuses one that does not fit.
struct SumKernel : detail::KernelTaking<SumKernel, detail::Input, detail::ResultAt<std::int64_t>> {
    static constexpr const char* kernel_name = "SumKernel";
    static detail::Prepared prepare(const ITensorInfo* input, detail::ResultAt<std::int64_t> sum);
};

/// The same for the products of two inputs of one type. It is exact for integers of 8 or 16 bits.
struct DotKernel : detail::KernelTaking<DotKernel, detail::Input, detail::Input, detail::ResultAt<std::int64_t>> {
    static constexpr const char* kernel_name = "DotKernel";
    static detail::Prepared prepare(const ITensorInfo* input1, const ITensorInfo* input2,
                                    detail::ResultAt<std::int64_t> sum);
};

/// The dot product of the input with itself.
struct SumOfSquaresKernel : detail::KernelTaking<SumOfSquaresKernel, detail::Input, detail::ResultAt<std::int64_t>> {
    static constexpr const char* kernel_name = "SumOfSquaresKernel";
    static detail::Prepared prepare(const ITensorInfo* input, detail::ResultAt<std::int64_t> sum);
};

/// NaN counts, and -0 does not.
struct CountNonZeroKernel : detail::KernelTaking<CountNonZeroKernel, detail::Input, std::uint64_t*> {
    static constexpr const char* kernel_name = "CountNonZeroKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::uint64_t* count);
};

} // namespace weft
