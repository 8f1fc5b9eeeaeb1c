#include "layout_job.hpp"

#include <weft/core/mapping/slices.hpp>
#include <weft/kernels/layout/slice.hpp>

namespace weft {

using namespace detail;

namespace {

bool has_bit(std::int32_t mask, std::size_t axis) { return ((static_cast<std::uint32_t>(mask) >> axis) & 1U) != 0; }

Index entry_or(const Coordinates& list, std::size_t axis, Index otherwise) {
    return axis < list.num_dimensions() ? list[axis] : otherwise;
}

/// Counts a negative index from the end.
Index from_start(Index index, Index size) { return index < 0 ? index + size : index; }

/// Like take_slice, for any bounds. Going down, the axis starts at its last index and ends before 0.
void take_clamped(LayoutPiece& piece, std::size_t axis, Index start, Index end, Index step) {
    const Index least = step < 0 ? -1 : 0;
    const Index most = piece.digits[axis][0].extent + least;
    start = std::clamp(start, least, most);
    end = std::clamp(end, least, most);
    if (step < 0 ? end < start : start < end) {
        take_slice(piece, axis, start, end, step);
    } else {
        take_slice(piece, axis, 0, 0, 1);
    }
}

} // namespace

Prepared StridedSliceKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Coordinates& starts,
                                     const Coordinates& ends, const BiStrides& strides, std::int32_t begin_mask,
                                     std::int32_t end_mask, std::int32_t shrink_axis_mask) {
    const TensorExtents shape = shape_of(check_input("input", input));
    std::size_t rank = input->tensor_shape().rank();
    LayoutPiece piece(shape);
    for (std::size_t axis = MAX_DIMS; axis-- > 0;) {
        const Index size = shape[axis];
        const Index step = entry_or(strides, axis, 1);
        if (step == 0) {
            refuse("strides has 0 for axis ", axis, "; wanted any other step");
        }
        const auto bound = [&](const Coordinates& list, std::int32_t mask, Index edge) {
            return has_bit(mask, axis) || axis >= list.num_dimensions() ? edge : from_start(list[axis], size);
        };
        const Index start = bound(starts, begin_mask, step < 0 ? size - 1 : 0);
        if (!has_bit(shrink_axis_mask, axis)) {
            take_clamped(piece, axis, start, bound(ends, end_mask, step < 0 ? -1 : size), step);
            continue;
        }
        if (start < 0 || start >= size) {
            refuse("starts has ", starts[axis], " for axis ", axis, ", which shrinks; wanted an index of its ", size,
                   " elements");
        }
        take_slice(piece, axis, start, start + 1, 1);
        remove_axis(piece, axis);
        rank -= static_cast<std::size_t>(axis < rank);
    }
    return make_layout_job({{output_for(output, piece.extents(), {}, *input, rank), {"input", ACL_SRC, *input}},
                            [piece](TensorMover& mover) { mover.move(piece); }});
}

Prepared SliceKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const Coordinates& starts,
                              const Coordinates& ends) {
    const TensorExtents shape = shape_of(check_input("input", input));
    LayoutPiece piece(shape);
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Index start = entry_or(starts, axis, 0);
        const Index end = entry_or(ends, axis, -1);
        if (start < 0) {
            refuse("starts has ", start, " for axis ", axis, "; wanted 0 or more");
        }
        if (end != -1 && end < start) {
            refuse("ends has ", end, " for axis ", axis, "; wanted at least the start, ", start,
                   ", or -1 for the rest of the axis");
        }
        take_clamped(piece, axis, start, end == -1 ? shape[axis] : end, 1);
    }
    return prepare_mapping(OnePiece(piece), *input, output);
}

Prepared ReverseKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, const ITensorInfo* axis) {
    const TensorExtents shape = shape_of(check_input("input", input));
    const Parameter list = integers_parameter("axis", ACL_SRC_1, axis);
    if (axis->dimension(0) > MAX_DIMS) {
        refuse("axis has ", axis->dimension(0), " entries; wanted at most 6");
    }
    const auto describe = [shape, count = static_cast<Index>(axis->dimension(0))](TensorMover& mover) {
        LayoutPiece piece(shape);
        for (Index k = 0; k < count; ++k) {
            const Index listed = mover.read(2, k);
            if (listed < 0 || std::cmp_greater_equal(listed, MAX_DIMS)) {
                refuse("axis has ", listed, " at position ", k, "; wanted 0 to 5");
            }
            if (piece.digits[static_cast<std::size_t>(listed)][0].from_step > 0) {
                reverse_axis(piece, static_cast<std::size_t>(listed));
            }
        }
        mover.move(piece);
    };
    return make_layout_job({.parameters = {output_for(output, shape, {}, *input), {"input", ACL_SRC_0, *input}, list},
                            .describe = describe,
                            .needs_tensors = true});
}

Prepared TurnKernel::prepare(const ITensorInfo* input, const ITensorInfo* output, Turn turn) {
    check_option("turn", turn, {"flip_horizontal", "flip_vertical", "clockwise", "half", "counterclockwise"});
    const std::size_t x = image_x_axis("input", check_input("input", input));
    return prepare_mapping(turning(shape_of(*input), x, turn), *input, output);
}

} // namespace weft
