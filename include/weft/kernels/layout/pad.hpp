#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/pad_stride_info.hpp>
#include <weft/runtime/pixel_value.hpp>

namespace weft {

/// The elements before and after, for each axis from 0.
using PaddingInfo = std::pair<std::uint32_t, std::uint32_t>;
using PaddingList = std::vector<PaddingInfo>;
using Multiples = std::vector<std::uint32_t>;

/// `value` is converted as by PixelValue::as_element; an element of over 8 bytes takes only 0. A margin longer than its
/// axis is mirrored again and again.
struct PadKernel
    : detail::KernelTaking<PadKernel, detail::Input, detail::Output, PaddingList, PixelValue, PaddingMode> {
    static constexpr const char* kernel_name = "PadKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const PaddingList& padding,
                                    const PixelValue& value = {}, PaddingMode mode = PaddingMode::CONSTANT);
};

/// Repeats the input along each axis, at least once.
struct TileKernel : detail::KernelTaking<TileKernel, detail::Input, detail::Output, Multiples> {
    static constexpr const char* kernel_name = "TileKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Multiples& multiples);
};

/// Puts pixel (x, y) at (pad_left + stride_x * x, pad_top + stride_y * y). The rest is 0, or the code that stands for
/// it. An output that has its shape may be any size that holds them; another gets the right and bottom pads.
struct UpsampleKernel : detail::KernelTaking<UpsampleKernel, detail::Input, detail::Output, PadStrideInfo> {
    static constexpr const char* kernel_name = "UpsampleKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const PadStrideInfo& info);
};

} // namespace weft
