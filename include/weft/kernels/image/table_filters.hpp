#pragma once

#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/options.hpp>

// A filter takes U8 images on axes 0 and 1, with any channels in their elements; or on axes 1 and 2, if they have one
// channel and the NHWC layout. Higher axes are a batch. Masks are centred and not flipped. It cannot work in place.
//
// The image is the input's valid region, whose outside the mode computes: nothing around it is written, or read unless
// the options name real neighbours. The window and the output's valid region are the same region, less the pixels whose
// mask would reach an UNDEFINED border.
namespace weft {

/// A filter's last argument.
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

struct FilterTable;
using FilterTables = PerIsa<FilterTable>;

Prepared prepare_filter(const FilterTables& table, const ITensorInfo* input, const ITensorInfo* output,
                        const Border& border, RoundingPolicy rounding);
Prepared prepare_gradients(const FilterTables& table, const ITensorInfo* input, const ITensorInfo* gx,
                           const ITensorInfo* gy, const Border& border, RoundingPolicy rounding);

template <KernelName Name, const FilterTables& Table>
struct FilterKernel : KernelTaking<FilterKernel<Name, Table>, Input, Output, FilterMode, std::uint8_t, FilterOptions> {
    static constexpr const char* kernel_name = Name.letters.data();
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, FilterMode mode,
                            std::uint8_t constant = 0, const FilterOptions& options = {}) {
        return prepare_filter(Table, input, output, {mode.mode, constant, options.neighbours}, options.rounding);
    }
};

/// `gx` is in ACL_DST_0 and `gy` in ACL_DST_1. One may be null.
template <KernelName Name, const FilterTables& Table>
struct GradientKernel
    : KernelTaking<GradientKernel<Name, Table>, Input, Output, Output, FilterMode, std::uint8_t, FilterOptions> {
    static constexpr const char* kernel_name = Name.letters.data();
    static Prepared prepare(const ITensorInfo* input, const ITensorInfo* gx, const ITensorInfo* gy, FilterMode mode,
                            std::uint8_t constant = 0, const FilterOptions& options = {}) {
        return prepare_gradients(Table, input, gx, gy, {mode.mode, constant, options.neighbours}, options.rounding);
    }
};

} // namespace detail
} // namespace weft
