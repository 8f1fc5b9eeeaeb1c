#include "layout_job.hpp"

#include <weft/engine/copy/listed.hpp>
#include <weft/kernels/layout/gather.hpp>

namespace weft {

using namespace detail;

Prepared GatherKernel::prepare(const ITensorInfo* input, const ITensorInfo* indices, const ITensorInfo* output,
                               int axis) {
    const std::size_t along = check_axis(axis, check_input("input", input).num_dimensions());
    const Parameter list = integers_parameter("indices", ACL_SRC_1, indices);
    Shape shape = shape_of(*input);
    const Index extent = std::exchange(shape[along], static_cast<Index>(indices->dimension(0)));

    const auto describe = [=, is_signed = indices->data_type() == DataType::S32,
                           size = static_cast<Index>(input->element_size())](Mover& mover) {
        const auto indices_from = [&, first = mover.first_of(2), stride = mover.strides_of(2)[0]](Index start) {
            return [=](Index k) {
                const auto bits = *reinterpret_cast<const std::int32_t*>(first + (start + k) * stride);
                return is_signed ? Index{bits} : Index{static_cast<std::uint32_t>(bits)};
            };
        };
        // All of them in every part of the window, so that no part writes if another would fail.
        if (const Fault fault = check_indices(shape[along], indices_from(0), extent)) {
            refuse(fault);
        }
        const BasicWindow<facade_rank> window = mover.window_of(0);
        Shape corner = window.corner();
        const Shape to_strides = mover.strides_of(0);
        const Shape from_strides = mover.strides_of(1);
        std::byte* const to = mover.first_of(0) + offset_at(corner, to_strides);
        const Index first_index = std::exchange(corner[along], 0);
        Loops<facade_rank, 2> loops;
        for (std::size_t k = 0; k < MAX_DIMS; ++k) {
            loops.extent[k] = window[k].num_iterations();
            loops.stride[k] = {to_strides[k], from_strides[k]};
        }
        run_gather(mover.engine(), loops, along, indices_from(first_index), size, to,
                   mover.first_of(1) + offset_at(corner, from_strides));
    };
    return make_layout_job({.parameters = {output_for(output, shape, {}, *input), {"input", ACL_SRC_0, *input}, list},
                            .describe = describe,
                            .needs_tensors = true});
}

} // namespace weft
