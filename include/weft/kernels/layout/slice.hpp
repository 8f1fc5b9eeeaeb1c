#pragma once

#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// TensorFlow's strided slice; bit d of a mask is for axis d. Negative starts and ends count from the end, and both are
/// clamped to the axis. An axis that is left out is taken whole. The result may have no elements. The index of an
/// axis that shrinks must lie inside it.
struct StridedSliceKernel : detail::KernelTaking<StridedSliceKernel, detail::Input, detail::Output, Coordinates,
                                                 Coordinates, BiStrides, std::int32_t, std::int32_t, std::int32_t> {
    static constexpr const char* kernel_name = "StridedSliceKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Coordinates& starts,
                                    const Coordinates& ends, const BiStrides& strides, std::int32_t begin_mask = 0,
                                    std::int32_t end_mask = 0, std::int32_t shrink_axis_mask = 0);
};

/// From `starts` to just before `ends`, both clamped to the input, so the result may have no elements. An end of -1
/// means the whole rest of the axis; any other before its start is refused, as is a negative start.
struct SliceKernel : detail::KernelTaking<SliceKernel, detail::Input, detail::Output, Coordinates, Coordinates> {
    static constexpr const char* kernel_name = "SliceKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const Coordinates& starts,
                                    const Coordinates& ends);
};

/// Reverses the axes that `axis`, up to six U32 or S32, lists when the kernel runs.
struct ReverseKernel : detail::KernelTaking<ReverseKernel, detail::Input, detail::Output, detail::Input> {
    static constexpr const char* kernel_name = "ReverseKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* axis);
};

/// Flips or rotates an image on axes 0 and 1, such as an RGB888 one, or on axes 1 and 2 if it is one-channel NHWC.
struct TurnKernel : detail::KernelTaking<TurnKernel, detail::Input, detail::Output, Turn> {
    static constexpr const char* kernel_name = "TurnKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Turn turn);
};

} // namespace weft
