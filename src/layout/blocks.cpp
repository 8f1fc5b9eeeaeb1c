#include "layout_job.hpp"

#include <weft/core/mapping/blocks.hpp>
#include <weft/kernels/layout/blocks.hpp>

namespace weft {

using namespace detail;

namespace {

ImageAxes axes_of(const ITensorInfo* input) {
    if (check_input("input", input).data_layout() == DataLayout::UNKNOWN) {
        refuse("input has layout UNKNOWN; wanted NCHW or NHWC");
    }
    return ImageAxes(input->data_layout());
}

void check_order(BlockOrder order) { check_option("order", order, {"channel_first", "block_first"}); }

} // namespace

Prepared DepthToSpaceKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, std::int32_t block,
                                     BlockOrder order) {
    const ImageAxes axes = axes_of(input);
    check_order(order);
    if (block < 2) {
        refuse("block is ", block, "; wanted 2 or more");
    }
    return prepare_mapping(to_space(shape_of(*input), axes, axes.channel, {block, block}, order), *input, output);
}

Prepared SpaceToDepthKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, std::int32_t block,
                                     BlockOrder order) {
    const ImageAxes axes = axes_of(input);
    check_order(order);
    return prepare_mapping(from_space(shape_of(*input), axes, axes.channel, {block, block}, order), *input, output);
}

Prepared BatchToSpaceKernel::prepare(const ITensorInfo* input, std::int32_t block_x, std::int32_t block_y,
                                     const ITensorInfo* output) {
    const ImageAxes axes = axes_of(input);
    return prepare_mapping(to_space(shape_of(*input), axes, axes.batch, {block_x, block_y}, BlockOrder::channel_first),
                           *input, output);
}

Prepared BatchToSpaceKernel::prepare(const ITensorInfo* input, const ITensorInfo* block, const ITensorInfo* output) {
    const ImageAxes axes = axes_of(input);
    const auto describe = [axes, shape = shape_of(*input)](TensorMover& mover) {
        mover.move_all(
            to_space(shape, axes, axes.batch, {mover.read(2, 0), mover.read(2, 1)}, BlockOrder::channel_first));
    };
    return make_layout_job({.parameters = {shaped_output(output, *input),
                                           {"input", ACL_SRC_0, *input},
                                           integers_parameter("block", ACL_SRC_1, block, {2})},
                            .describe = describe,
                            .needs_tensors = true});
}

Prepared SpaceToBatchKernel::prepare(const ITensorInfo* input, int block_x, int block_y, const Size2D& before,
                                     const Size2D& after, const ITensorInfo* output) {
    const ImageAxes axes = axes_of(input);
    const SpaceToBatch mapping(shape_of(*input), axes, {block_x, block_y},
                               {saturating_index(before.x()), saturating_index(after.x())},
                               {saturating_index(before.y()), saturating_index(after.y())});
    return prepare_mapping(mapping, *input, output, {zero_parameter(*input)});
}

Prepared SpaceToBatchKernel::prepare(const ITensorInfo* input, const ITensorInfo* block, const ITensorInfo* paddings,
                                     const ITensorInfo* output) {
    const ImageAxes axes = axes_of(input);
    const auto describe = [axes, shape = shape_of(*input)](TensorMover& mover) {
        mover.move_all(SpaceToBatch(shape, axes, {mover.read(3, 0), mover.read(3, 1)},
                                    {mover.read(4, 0, 0), mover.read(4, 1, 0)},
                                    {mover.read(4, 0, 1), mover.read(4, 1, 1)}));
    };
    return make_layout_job({.parameters = {shaped_output(output, *input),
                                           {"input", ACL_SRC_0, *input},
                                           zero_parameter(*input),
                                           integers_parameter("block", ACL_SRC_1, block, {2}),
                                           integers_parameter("paddings", ACL_SRC_2, paddings, {2, 2})},
                            .describe = describe,
                            .needs_tensors = true});
}

Prepared ChannelShuffleKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, unsigned groups) {
    const ImageAxes axes = axes_of(input);
    if (groups < 2 || groups >= input->dimension(axes.channel)) {
        refuse("groups is ", groups, "; wanted at least 2, and fewer than the ", input->dimension(axes.channel),
               " channels");
    }
    return prepare_mapping(shuffling(shape_of(*input), axes.channel, groups), *input, output);
}

} // namespace weft
