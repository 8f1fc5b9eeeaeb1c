#include "layout_job.hpp"

#include <weft/core/mapping/reshape.hpp>
#include <weft/kernels/layout/reshape.hpp>

namespace weft {

using namespace detail;

namespace {

/// For an input that no view has in the output's shape. Each evenly spaced run of the output is a range of the
/// elements' order, which is cut into boxes of the input.
void move_by_runs(TensorMover& mover, const TensorExtents& from, const TensorExtents& to) {
    const TensorExtents output_strides = mover.run.outputs[0].strides;
    Loops<engine_rank, 2> all{.extent = to};
    Index place = 1;
    for (std::size_t axis = 0; axis < engine_rank; ++axis) {
        all.stride[axis] = {std::exchange(place, place * to[axis]), output_strides[axis]};
    }
    Loops<engine_rank, 2> runs = simplify(crop(all, mover.run.box));
    const bool has_runs = runs.stride[0][0] == 1;
    const Index length = has_runs ? std::exchange(runs.extent[0], 1) : 1;
    const TensorExtents spacing{runs.stride[0][1]};

    Piece<engine_rank, MAX_DIMS> in_order;
    std::array<PieceLoop, MAX_DIMS> digits;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        digits[axis] = {from[axis], axis};
    }
    in_order.split(0, digits);
    const std::array strides{spacing, mover.run.inputs[0].strides};
    TensorExtents at{};
    do {
        const auto [start, offset] = offsets_at(runs, at);
        const TensorBox range = TensorArray().box().with(0, start, start + length);
        for_each_box(in_order, range, [&, shift = offset - start * spacing[0]](const auto& box) {
            auto loops = loops_of(box, strides);
            loops.origin[destination] += shift;
            mover.move(Route(), loops);
        });
    } while (advance(at, runs.extent, filled<engine_rank>(1)));
}

} // namespace

Prepared ReshapeKernel::prepare(const ITensorInfo* input, const ITensorInfo* output) {
    const Parameter result = shaped_output(output, check_input("input", input));
    if (output->tensor_shape().total_size() != input->tensor_shape().total_size()) {
        refuse("output has shape ", output->tensor_shape(), "; wanted one with the input's ",
               input->tensor_shape().total_size(), " elements");
    }
    const auto describe = [from = shape_of(*input), to = shape_of(*output)](TensorMover& mover) {
        if (const auto strides = strides_for_shape(to, from, mover.run.inputs[0].strides)) {
            for_each_box(LayoutPiece(to), mover.run.box, [&](const LayoutPiece& box) {
                mover.move(Route(), loops_of(box, std::array{mover.run.outputs[0].strides, *strides}));
            });
        } else {
            move_by_runs(mover, from, to);
        }
    };
    return make_layout_job({{result, {"input", ACL_SRC, *input}}, describe});
}

} // namespace weft
