#pragma once

#include <weft/core/letterbox.hpp>
#include <weft/core/sampling.hpp>
#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/pixel_value.hpp>

// These take U8, S8, U16, S16, F16, F32 and quantised images on axes 0 and 1, with any channels in their elements; or
// on axes 1 and 2, if they have one channel and the NHWC layout. Higher axes are a batch. The output has the input's
// type, and gives the new width and height, from 1 to 2^30. All of it is valid. They cannot work in place.
//
// Integer results are within 1 of the exactly rounded value. A part of the window that cuts rows costs their whole
// width.
namespace weft {

/// Edges repeat. A quantised output may have another scale and offset than the input.
struct ResizeKernel
    : detail::AlsoTaking<ResizeKernel,
                         detail::KernelTaking<ResizeKernel, detail::Input, detail::Output, Interpolation, Alignment>,
                         detail::Input, detail::Output, Interpolation, SamplingOptions> {
    static constexpr const char* kernel_name = "ResizeKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Interpolation interpolation,
                                    Alignment alignment = Alignment::centres);
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Interpolation interpolation,
                                    const SamplingOptions& options);
};

/// The same, keeping the image's proportions: a Letterbox says where it lies. The margins are `level` in every channel;
/// in a quantised output that is a code.
struct LetterboxKernel : detail::KernelTaking<LetterboxKernel, detail::Input, detail::Output, Interpolation, float> {
    static constexpr const char* kernel_name = "LetterboxKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Interpolation interpolation,
                                    float level = 0);
};

enum class SamplingPolicy { CENTER, TOP_LEFT };

struct ScaleKernelInfo {
    ScaleKernelInfo(InterpolationPolicy policy, BorderMode mode, PixelValue constant = {},
                    SamplingPolicy sampling = SamplingPolicy::CENTER, bool pads = true, bool aligns_corners = false,
                    DataLayout layout = DataLayout::UNKNOWN)
        : interpolation_policy(policy), border_mode(mode), constant_border_value(constant), sampling_policy(sampling),
          use_padding(pads), align_corners(aligns_corners), data_layout(layout) {}

    InterpolationPolicy interpolation_policy;
    /// For BILINEAR: CONSTANT, REPLICATE, or UNDEFINED, which is a constant of 0.
    BorderMode border_mode;
    /// An element of the input.
    PixelValue constant_border_value;
    SamplingPolicy sampling_policy;
    /// Changes nothing.
    bool use_padding;
    /// Needs TOP_LEFT.
    bool align_corners;
    /// In place of the input's, unless it is UNKNOWN.
    DataLayout data_layout;
};

/// ResizeKernel with ACL's conventions: NEAREST_NEIGHBOR copies quantised codes, and so does AREA if no axis shrinks.
struct ScaleKernel : detail::KernelTaking<ScaleKernel, detail::Input, detail::Output, ScaleKernelInfo> {
    static constexpr const char* kernel_name = "ScaleKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, const ScaleKernelInfo& info);
};

/// OpenCV's pyrDown. Sides are halved, rounding up, and the output's shape is inferred.
struct PyramidDownKernel : detail::KernelTaking<PyramidDownKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "PyramidDownKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

/// OpenCV's pyrUp. Sides are doubled, or in an output that has its shape they may be one less.
struct PyramidUpKernel : detail::KernelTaking<PyramidUpKernel, detail::Input, detail::Output> {
    static constexpr const char* kernel_name = "PyramidUpKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output);
};

} // namespace weft
