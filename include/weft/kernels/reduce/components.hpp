#pragma once

#include <weft/core/components.hpp>
#include <weft/kernels/kernel_taking.hpp>

namespace weft {

/// Counts into `found` the groups of touching pixels that are not 0, and lists as many as `components` holds, in the
/// order of their first pixels, row by row. `labels`, S32 or U32, gets for each pixel its component's place in that
/// order, from 1, or 0. The image is of any number, has two axes or is NHWC (1,W,H), and has under 2^31 pixels. It
/// cannot be split.
/// It reads and labels the input's valid region, as that is at the run.
struct ConnectedComponentsKernel
    : detail::KernelTaking<ConnectedComponentsKernel, detail::Input, std::span<ConnectedComponent>, std::size_t*,
                           Connectivity, detail::Output> {
    static constexpr const char* kernel_name = "ConnectedComponentsKernel";
    static detail::Prepared prepare(const ITensorInfo* input, std::span<ConnectedComponent> components,
                                    std::size_t* found, Connectivity connectivity = Connectivity::eight,
                                    const ITensorInfo* labels = nullptr);
};

} // namespace weft
