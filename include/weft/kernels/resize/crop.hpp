#pragma once

#include <weft/core/sampling.hpp>
#include <weft/kernels/kernel_taking.hpp>
#include <weft/runtime/bounded_array.hpp>

// Boxes of an image that is laid out as for ResizeKernel. Axis 3 is the input's batch, and counts the output's boxes.
// Boxes are read on each run, which throws Error for a bad one before it writes. What lies beyond the image is
// `outside`, which in a quantised image is a code. The output is F32, or has the input's type, scale and offset. A
// run's scratch grows with its boxes.
namespace weft {

struct CropResizeKernel
    : detail::AlsoTaking<
          CropResizeKernel,
          detail::KernelTaking<CropResizeKernel, detail::Input, detail::Input, detail::Output, Interpolation, float>,
          detail::Input, detail::Input, detail::Input, detail::Output, Coordinates2D, InterpolationPolicy, float> {
    static constexpr const char* kernel_name = "CropResizeKernel";

    /// `boxes` is S32 (4, count) of x, y, width and height; or (5, count), with the number of an image of the batch.
    /// The output gives the size. Each result is that of ResizeKernel on the box.
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* output,
                                    Interpolation interpolation, float outside = 0);

    /// ACL's form. `boxes` is F32 (4, count) of y0, x0, y1 and x1, where 0 is the first pixel and 1 the last. Both ends
    /// are in the box, and an end before the start mirrors it. `images` is S32 (count). Sampling is from the top left.
    /// An output with no shape becomes F32.
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* images,
                                    const ITensorInfo* output, Coordinates2D size,
                                    InterpolationPolicy policy = InterpolationPolicy::BILINEAR, float outside = 0);
};

/// One box of ACL's form, as F32 and at its own size. Configure it, write the box, call configure_output_shape(), and
/// then allocate the output.
class CropKernel : public FacadeKernel {
public:
    static constexpr const char* kernel_name = "CropKernel";
    const char* name() const override { return kernel_name; }

    [[nodiscard]] static Status validate(const ITensorInfo* input, const ITensorInfo* boxes, const ITensorInfo* images,
                                         const ITensorInfo* output, std::uint32_t box = 0, float outside = 0);
    void configure(const ITensor* input, const ITensor* boxes, const ITensor* images, ITensor* output,
                   std::uint32_t box = 0, float outside = 0);
    /// Reads the box, which later runs keep to, and gives the output its shape. Throws Error for a bad one.
    void configure_output_shape();

private:
    std::array<const ITensor*, 3> inputs_{};
    ITensor* output_ = nullptr;
    std::uint32_t box_ = 0;
    float outside_ = 0;
};

} // namespace weft
