#pragma once

#include <weft/core/array.hpp>
#include <weft/core/block.hpp>
#include <weft/engine/copy/plan.hpp>
#include <weft/engine/copy/row_frame.hpp>

// How the other engines reach the copy engine, whichever instruction set it was compiled for.
namespace weft::detail {

template <std::size_t Rank>
struct CopyEngine {
    void (*plan)(CopyPlan<Rank>& plan, const Loops<Rank, 2>& loops, Index size, bool streaming);
    void (*run)(const CopyPlan<Rank>& plan, std::byte* to, const std::byte* from);
    BlockCopies block_copy;
    /// Null where there are no byte lookups.
    FrameLoop frame;
};

/// The library's, for elements of any size and the best instruction set that the processor has.
const CopyEngine<engine_rank>& library_copy_engine();
BlockCopy library_block_copy(Index size);

/// The loops over a box of arrays, outputs first. An extent of 1 broadcasts.
template <std::size_t Count, std::size_t Rank>
constexpr Loops<Rank, Count> loops_over(std::span<const Array<Rank>> outputs, std::span<const Array<Rank>> inputs,
                                        const Box<Rank>& box) {
    Loops<Rank, Count> loops{.rank = outputs[0].rank};
    for (std::size_t k = 0; k < outputs.size() + inputs.size(); ++k) {
        const Array<Rank>& array = k < outputs.size() ? outputs[k] : inputs[k - outputs.size()];
        for (std::size_t axis = 0; axis < loops.rank; ++axis) {
            loops.extent[axis] = box.extent(axis);
            loops.stride[axis][k] = array.extents[axis] == 1 && array.first != nullptr ? 0 : array.strides[axis];
            loops.origin[k] += box.start[axis] * loops.stride[axis][k];
        }
    }
    return loops;
}

/// Copies a non-empty box. The two sides are apart, or each element is in its own place.
template <std::size_t Rank>
[[gnu::noinline]] void copy_box(const CopyEngine<Rank>& engine, const Array<Rank>& to, const Array<Rank>& from,
                                const Box<Rank>& box, bool streaming) {
    const Loops<Rank, 2> loops = loops_over<2, Rank>({&to, 1}, {&from, 1}, box);
    if (to.first + loops.origin[destination] != from.first + loops.origin[source]) {
        CopyPlan<Rank> plan;
        engine.plan(plan, loops, to.element_size, streaming);
        engine.run(plan, to.first, from.first);
    }
}

using TensorCopies = CopyEngine<engine_rank>;

} // namespace weft::detail
