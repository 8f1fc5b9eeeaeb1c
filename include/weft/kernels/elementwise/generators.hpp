#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>
#include <weft/runtime/pixel_value.hpp>

namespace weft {

/// Gives every element of 1, 2, 3, 4 or 8 bytes the value, converted as PixelValue::as_element does.
struct FillKernel : detail::KernelTaking<FillKernel, detail::Output, PixelValue> {
    static constexpr const char* kernel_name = "FillKernel";
    static detail::Prepared prepare(const ITensorInfo* tensor, const PixelValue& value);
};

/// start + i * step for i below ceil((end - start) / step), which is the output's shape. The output has a type: an
/// integer of 8 to 32 bits, which must hold all three numbers, F16 or F32. `step` points from `start` to `end`.
struct RangeKernel : detail::KernelTaking<RangeKernel, detail::Output, float, float, float> {
    static constexpr const char* kernel_name = "RangeKernel";
    static detail::Prepared prepare(const ITensorInfo* output, float start, float end, float step = 1);
};

} // namespace weft
