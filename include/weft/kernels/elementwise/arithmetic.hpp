#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {
namespace detail {

extern const MapTables absolute_difference_table, average_table, division_table, maximum_table, minimum_table,
    power_table, prelu_table, squared_difference_table;

} // namespace detail

/// The exact sum, then the policy. Any number, QASYMM8, QASYMM8_SIGNED or QSYMM16 throughout, or any mix of U8 and S16
/// into S16. Quantised sums saturate under either policy.
struct AdditionKernel : detail::KernelTaking<AdditionKernel, detail::Input, detail::Input, detail::Output,
                                             ConvertPolicy, ActivationLayerInfo> {
    static constexpr const char* kernel_name = "AdditionKernel";
    static detail::MapChoice prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                     ConvertPolicy policy, const ActivationLayerInfo& activation = {});
};

/// input1 - input2, with AdditionKernel's types. Quantised types need SATURATE.
struct SubtractionKernel : detail::KernelTaking<SubtractionKernel, detail::Input, detail::Input, detail::Output,
                                                ConvertPolicy, ActivationLayerInfo> {
    static constexpr const char* kernel_name = "SubtractionKernel";
    static detail::MapChoice prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                     ConvertPolicy policy, const ActivationLayerInfo& activation = {});
};

/// input1 * input2 * scale, with AdditionKernel's types.
/// - Integers: the exact product, scaled, then the policy. `scale` is 1/2^n for n from 0 to 15, with TO_ZERO; or,
///   for U8, S8 and S16, 1/255 with either nearest rounding.
/// - Floats: any finite scale. `rounding` is ignored.
/// - Quantised types: any scale above 0, and SATURATE. `rounding` is ignored.
/// - QSYMM16 into S32: the product of the codes, with a scale of 1.
struct MultiplicationKernel : detail::KernelTaking<MultiplicationKernel, detail::Input, detail::Input, detail::Output,
                                                   float, ConvertPolicy, RoundingPolicy, ActivationLayerInfo> {
    static constexpr const char* kernel_name = "MultiplicationKernel";
    static detail::MapChoice prepare(const ITensorInfo* input1, const ITensorInfo* input2, const ITensorInfo* output,
                                     float scale, ConvertPolicy policy, RoundingPolicy rounding,
                                     const ActivationLayerInfo& activation = {});
};

/// input1 / input2 of any number. Integers floor and saturate, and x / 0 is 0.
using DivisionKernel = detail::BinaryKernel<"DivisionKernel", detail::division_table>;

/// input1 to the power of input2 in floats, with C's special cases.
using PowerKernel = detail::BinaryKernel<"PowerKernel", detail::power_table>;

/// Of any number, QASYMM8 or QASYMM8_SIGNED. NaN wins, and 0 is above -0.
using MaximumKernel = detail::BinaryKernel<"MaximumKernel", detail::maximum_table>;
using MinimumKernel = detail::BinaryKernel<"MinimumKernel", detail::minimum_table>;

/// With MaximumKernel's types. Plain integers saturate.
using SquaredDifferenceKernel = detail::BinaryKernel<"SquaredDifferenceKernel", detail::squared_difference_table>;

/// input1 > 0 ? input1 : input1 * input2, with MaximumKernel's types. Plain integers saturate.
using PReluKernel = detail::BinaryKernel<"PReluKernel", detail::prelu_table>;

/// The exact |input1 - input2|, clamped to the output's type. Any number throughout, or any mix of U8 and S16
/// into S16.
using AbsoluteDifferenceKernel = detail::BinaryKernel<"AbsoluteDifferenceKernel", detail::absolute_difference_table>;

/// floor((input1 + input2 + 1) / 2) without overflow, or of floats the mean.
using AverageKernel = detail::BinaryKernel<"AverageKernel", detail::average_table>;

/// The nearest value from `low` to `high`, of any number. An integer type must hold both bounds.
/// NaN stays NaN.
struct ClampKernel : detail::KernelTaking<ClampKernel, detail::Input, detail::Output, double, double> {
    static constexpr const char* kernel_name = "ClampKernel";
    static detail::MapChoice prepare(const ITensorInfo* input, const ITensorInfo* output, double low, double high);
};

} // namespace weft
