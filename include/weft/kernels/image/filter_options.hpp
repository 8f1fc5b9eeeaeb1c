#pragma once

#include <weft/engine/stencil/masks.hpp>
#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/options.hpp>

// A filter takes images of U8, U16, S16 or F32 on axes 0 and 1, with any channels in their elements; or on axes 1 and
// 2, if they have one channel and the NHWC layout. Higher axes are a batch. Masks are centred on (width / 2, height /
// 2), and not flipped. The image's type must hold a border's constant. It cannot work in place.
//
// The image is the input's valid region, whose outside the mode computes: nothing around it is written, or read unless
// the options name real neighbours. The window and the output's valid region are the same region, less the pixels whose
// mask would reach an UNDEFINED border.
namespace weft {

/// The last argument of a filter that takes its border as ACL's do.
struct FilterOptions {
    /// ACL's `use_fp16`, which changes nothing.
    constexpr FilterOptions(bool /*use_fp16*/ = false) {}
    constexpr FilterOptions(RoundingPolicy policy, BorderSize real = {}) : rounding(policy), neighbours(real) {}
    constexpr FilterOptions(BorderSize real) : neighbours(real) {}

    /// Box and Gaussian also take TO_NEAREST_UP, which gives OpenCV's results.
    RoundingPolicy rounding = RoundingPolicy::TO_ZERO;
    /// For a region of a larger image: how many real pixels may be read on each side, before the mode applies.
    BorderSize neighbours;
};

namespace detail {

/// A BorderMode, or the `border_undefined` of ACL's kernels, where false means REPLICATE.
struct FilterMode {
    constexpr FilterMode(BorderMode given) : mode(given) {}
    template <std::same_as<bool> Bool>
    constexpr FilterMode(Bool undefined) : mode(undefined ? BorderMode::UNDEFINED : BorderMode::REPLICATE) {}

    BorderMode mode;
};

/// `Prepare` takes the infos, a Border and a RoundingPolicy.
template <KernelName Name, auto Prepare>
struct FilterKernel : KernelTaking<FilterKernel<Name, Prepare>, Input, Output, FilterMode, double, FilterOptions> {
    static constexpr const char* kernel_name = Name.letters.data();
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, FilterMode mode, double constant = 0,
                            const FilterOptions& options = {}) {
        return Prepare(input, output, {mode.mode, constant, options.neighbours}, options.rounding);
    }
};

using PrepareFilter = Prepared(const ITensorInfo* input, const ITensorInfo* output, const Border& border,
                               RoundingPolicy rounding);

Prepared prepare_gradients(GradientMask mask, const ITensorInfo* input, const ITensorInfo* gx, const ITensorInfo* gy,
                           const Border& border, RoundingPolicy rounding);

/// `gx` is in ACL_DST_0 and `gy` in ACL_DST_1. One may be null.
template <KernelName Name, GradientMask Mask>
struct GradientKernel
    : KernelTaking<GradientKernel<Name, Mask>, Input, Output, Output, FilterMode, double, FilterOptions> {
    static constexpr const char* kernel_name = Name.letters.data();
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* gx, const ITensorInfo* gy, FilterMode mode,
                            double constant = 0, const FilterOptions& options = {}) {
        return prepare_gradients(Mask, input, gx, gy, {mode.mode, constant, options.neighbours}, options.rounding);
    }
};

} // namespace detail
} // namespace weft
