#pragma once

#include <weft/core/warp_options.hpp>
#include <weft/kernels/kernel_taking.hpp>

// These take U8, U16 or F32 images, laid out as a filter's are, with 1 to 4 channels. Each output pixel is fetched from
// a point of the input, whose pixels lie at whole coordinates. The output has the input's type, channels and batch, and
// is all valid. They cannot work in place.
//
// With an InterpolationPolicy they follow ACL, whose nearest pixel is the floor. With an Interpolation they give the
// typed layer's results.
namespace weft {
namespace detail {

/// Column by column, from the output to the input. It may be singular.
using AclMatrix = std::array<float, 9>;

template <class Kernel, std::size_t Rows>
using WarpForms =
    AlsoTaking<Kernel, KernelTaking<Kernel, Input, Output, AclMatrix, InterpolationPolicy, BorderMode, double>, Input,
               Output, DirectedMatrix<Rows>, Interpolation, WarpBorder>;

} // namespace detail

/// The image is the input's valid region. The output must have its shape. ACL's matrix has three unused numbers last.
struct WarpAffineKernel : detail::WarpForms<WarpAffineKernel, 2> {
    static constexpr const char* kernel_name = "WarpAffineKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const detail::AclMatrix& matrix, InterpolationPolicy policy, BorderMode mode,
                                    double constant = 0);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const DirectedMatrix<2>& matrix, Interpolation interpolation,
                                    const WarpBorder& border = {});
};

/// The same. A pixel whose divisor is 0 lies outside the image.
struct WarpPerspectiveKernel : detail::WarpForms<WarpPerspectiveKernel, 3> {
    static constexpr const char* kernel_name = "WarpPerspectiveKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const detail::AclMatrix& matrix, InterpolationPolicy policy, BorderMode mode,
                                    double constant = 0);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const DirectedMatrix<3>& matrix, Interpolation interpolation,
                                    const WarpBorder& border = {});
};

/// The image is all of the input. The maps are F32, of the output's width and height, and then of its batch or 1.
struct RemapKernel
    : detail::AlsoTaking<RemapKernel,
                         detail::KernelTaking<RemapKernel, detail::Input, detail::Input, detail::Input, detail::Output,
                                              InterpolationPolicy, BorderMode, double>,
                         detail::Input, detail::Input, detail::Input, detail::Output, Interpolation, WarpBorder> {
    static constexpr const char* kernel_name = "RemapKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                                    const ITensorInfo* output, InterpolationPolicy policy, BorderMode mode,
                                    double constant = 0);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* map_x, const ITensorInfo* map_y,
                                    const ITensorInfo* output, Interpolation interpolation,
                                    const WarpBorder& border = {});
};

namespace detail {

/// ACL's warp kernels have their policy as a template argument.
template <class Kernel, InterpolationPolicy Policy>
struct FixedWarpKernel : KernelTaking<FixedWarpKernel<Kernel, Policy>, Input, Output, AclMatrix, BorderMode, double> {
    static constexpr const char* kernel_name = Kernel::kernel_name;
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const AclMatrix& matrix,
                            BorderMode mode, double constant = 0) {
        return Kernel::prepare(input, output, matrix, Policy, mode, constant);
    }
};

} // namespace detail
} // namespace weft
