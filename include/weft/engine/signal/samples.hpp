#pragma once

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/graph.hpp>

// With a library that has the family, the engines of signals and their loops come from there.
#if defined(WEFT_LINKED) && !defined(WEFT_WITHOUT_SIGNAL)
#define WEFT_LINKED_SIGNAL
#endif

// What the engines of signals share. A sample is a float, or a pair of them.
namespace weft::detail {

struct SampleCopies {
    const CopyEngine<engine_rank>* reals;
    const CopyEngine<engine_rank>* pairs;

    const CopyEngine<engine_rank>& of(Index size) const { return size == 4 ? *reals : *pairs; }

    void copy(const TensorArray& to, const TensorArray& from, const TensorBox& box) const {
        if (box.empty() || to.at(box.start) == from.at(box.start)) {
            return;
        }
        // One plane needs no plan.
        if (box.count() == box.extent(0) * box.extent(1)) {
            copy({{to.at(box.start), to.strides[0], to.strides[1]},
                  {from.at(box.start), from.strides[0], from.strides[1]},
                  to.element_size,
                  box.extent(0),
                  box.extent(1)});
        } else {
            copy_box(of(to.element_size), to, from, box, false);
        }
    }

    void copy(Block block) const {
        if (block.width > 0 && block.height > 0) {
            of(block.size).block_copy(block.size)(std::move(block)); // NOLINT(performance-move-const-arg)
        }
    }
};

/// Scratch that holds a box densely, as an array of these extents. `fastest` and `outermost` are as for `lay_out`.
inline TensorArray holding(std::byte* memory, Index size, const TensorExtents& extents, const TensorBox& box,
                           std::size_t fastest = 0, std::size_t outermost = no_axis) {
    TensorArray array{nullptr, size, 4, engine_rank, extents};
    lay_out(array, box.extents(), fastest, outermost);
    array.first = memory - offset_at(box.start, array.strides);
    return array;
}

/// Calls body(the coordinates of its start) for each line of a box along an axis.
template <class Body>
void for_each_line(const TensorBox& box, std::size_t axis, const Body& body) {
    auto line = filled<engine_rank>(1);
    line[axis] = too_large;
    for_each_part(box, line, [&](const TensorBox& part) { body(part.start); });
}

} // namespace weft::detail
