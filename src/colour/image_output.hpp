#pragma once

#include "../facade/image_job.hpp"

namespace weft::detail {

/// An output with no shape yet gets pixels of several channels.
inline std::size_t output_x_axis(const ITensorInfo* output) {
    check_not_null("output", output);
    return output->tensor_shape().is_set() ? image_x_axis("output", *output) : 0;
}

/// An output with `like`'s channels, and otherwise these extents, which are in the order of image jobs.
inline Parameter image_output(const ITensorInfo* output, TensorExtents extents, TensorInfo like) {
    const std::size_t x = output_x_axis(output);
    extents[0] = static_cast<Index>(like.num_channels());
    if (x == 1) {
        like = TensorInfo(TensorShape(), 1, like.data_type(), DataLayout::NHWC);
        if (extents.back() != 1) {
            refuse("the input has six axes and the output is NHWC; wanted at most five");
        }
    }
    TensorShape shape;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        if (const Index extent = extents[axis + 1 - x]; axis < 2 + x || extent != 1) {
            shape.set(axis, static_cast<std::size_t>(extent));
        }
    }
    return {"output", ACL_DST, resolve_output(output, shape, like)};
}

/// A valid region can be passed on only where both sides have x on axis 0.
inline Validity validity_between(std::size_t output_x, std::size_t input_x) {
    return output_x == 0 && input_x == 0 ? Validity::of_inputs : Validity::as_configured;
}

} // namespace weft::detail
