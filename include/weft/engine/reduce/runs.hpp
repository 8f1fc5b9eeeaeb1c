#pragma once

#include <weft/core/function_ref.hpp>
#include <weft/engine/copy/engine.hpp>
#include <weft/engine/graph/graph.hpp>

// Feeds whole-image reductions with runs of contiguous elements.
namespace weft::detail {

using Run = std::span<const std::byte>;

template <class T>
std::span<const T> elements_in(Run bytes) {
    return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}

/// Calls consume(run, part) for the parts of a non-empty box in order, axis 0 fastest.
template <std::size_t Rank>
void for_each_run(const CopyEngine<Rank>& engine, const Array<Rank>& input, const Box<Rank>& box,
                  std::type_identity_t<FunctionRef<void(Run, const Box<Rank>&)>> consume) {
    const Shape<Rank> extents = box.extents();
    auto tile = filled<Rank>(1);
    Index bytes = input.element_size;
    for (std::size_t axis = 0; axis < Rank && (extents[axis] == 1 || input.strides[axis] == bytes); ++axis) {
        tile[axis] = extents[axis];
        bytes *= extents[axis];
    }
    if (bytes >= 256 || tile == extents) {
        for_each_part(box, tile, [&](const Box<Rank>& part) {
            consume({input.at(part.start), static_cast<std::size_t>(bytes)}, part);
        });
        return;
    }
    alignas(64) std::array<std::byte, 12288> buffer;
    for_each_part(box, tile_for(extents, Index{sizeof(buffer)} / input.element_size), [&](const Box<Rank>& part) {
        Array<Rank> staged = input;
        const Index size = lay_out(staged, part.extents());
        staged.first = buffer.data() - offset_at(part.start, staged.strides);
        copy_box(engine, staged, input, part, false);
        consume({buffer.data(), static_cast<std::size_t>(size)}, part);
    });
}

/// Calls visit(coordinates) for each element that `find(run)` picks of a run that holds `part`, in order. `find` gives
/// the byte offset of the first in a run, or its size.
template <std::size_t Rank, class Find, class Visit>
void for_each_found(Run run, const Box<Rank>& part, const Find& find, const Visit& visit) {
    const std::size_t size = run.size() / static_cast<std::size_t>(part.count());
    Shape<Rank> at = part.start;
    for (std::size_t skipped = find(run), steps = skipped / size; skipped < run.size();
         skipped = find(run), steps = skipped / size + 1) {
        auto carry = static_cast<Index>(steps);
        for (std::size_t axis = 0; axis < Rank && carry > 0; ++axis) {
            const Index place = at[axis] - part.start[axis] + carry;
            carry = place < part.extent(axis) ? 0 : place / part.extent(axis);
            at[axis] = part.start[axis] + place - carry * part.extent(axis);
        }
        visit(std::as_const(at));
        run = run.subspan(skipped + size);
    }
}

/// Takes a run, the box that it holds, and the number of the part that this lies in.
template <std::size_t Rank>
using RunConsumer = FunctionRef<void(Run, const Box<Rank>&, std::size_t)>;

/// Writes nothing, and hands its input on in runs. Its parts depend on the shape alone.
template <std::size_t Rank>
class RunStage final : public Stage<Rank> {
public:
    RunStage(const CopyEngine<Rank>& engine, std::size_t parts, RunConsumer<Rank> consume)
        : Stage<Rank>({.is_ordered = true, .fixed_parts = parts}), engine_(&engine), consume_(consume) {}

    void run(const StageRun<Rank>& run) const override {
        for_each_run(*engine_, run.inputs[0], run.box,
                     [&](Run bytes, const Box<Rank>& box) { consume_(bytes, box, run.part); });
    }

private:
    const CopyEngine<Rank>* engine_;
    RunConsumer<Rank> consume_;
};

#ifdef WEFT_LINKED
extern template void for_each_run<engine_rank>(const CopyEngine<engine_rank>&, const Array<engine_rank>&,
                                               const Box<engine_rank>&,
                                               FunctionRef<void(Run, const Box<engine_rank>&)>);
#endif

} // namespace weft::detail
