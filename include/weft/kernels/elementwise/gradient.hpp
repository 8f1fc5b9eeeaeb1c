#pragma once

#include <weft/kernels/elementwise/table_kernels.hpp>

namespace weft {

/// |gx| + |gy|, or the nearest integer to sqrt(gx * gx + gy * gy), in S16 and saturating.
struct MagnitudeKernel
    : detail::KernelTaking<MagnitudeKernel, detail::Input, detail::Input, detail::Output, MagnitudeType> {
    static constexpr const char* kernel_name = "MagnitudeKernel";
    static detail::Prepared prepare(const ITensorInfo* gx, const ITensorInfo* gy, const ITensorInfo* output,
                                    MagnitudeType type = MagnitudeType::L2NORM);
};

/// The angle of S16 (gx, gy) as the nearest U8 step. (0, 0) gives 0.
struct PhaseKernel : detail::KernelTaking<PhaseKernel, detail::Input, detail::Input, detail::Output, PhaseType> {
    static constexpr const char* kernel_name = "PhaseKernel";
    static detail::Prepared prepare(const ITensorInfo* gx, const ITensorInfo* gy, const ITensorInfo* output,
                                    PhaseType type = PhaseType::SIGNED);
};

} // namespace weft
