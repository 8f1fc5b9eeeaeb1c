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

/// The same elements of an operand and of another, such as its mask. Without that, the second is empty.
using Runs = std::array<Run, 2>;

template <std::size_t Rank>
using CopyEngines = std::array<const CopyEngine<Rank>*, 2>;

/// Calls consume(runs, part) for the parts of a non-empty box in order, axis 0 fastest. A second input may broadcast.
template <std::size_t Rank>
void for_each_run(const CopyEngines<Rank>& engines, std::type_identity_t<std::span<const Array<Rank>>> given,
                  const Box<Rank>& box,
                  std::type_identity_t<FunctionRef<void(const Runs&, const Box<Rank>&)>> consume) {
    std::array<Array<Rank>, 2> both{given.front(), given.back()};
    const std::span inputs(both.data(), given.size());
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        both[1].strides[axis] *= both[1].extents[axis] == 1 ? 0 : 1;
    }
    both[1].extents = both[0].extents;

    const Shape<Rank> extents = box.extents();
    auto tile = filled<Rank>(1);
    Index count = 1;
    const auto continues = [&](std::size_t axis) {
        return std::ranges::all_of(inputs,
                                   [&](const auto& one) { return one.strides[axis] == count * one.element_size; });
    };
    for (std::size_t axis = 0; axis < Rank && (extents[axis] == 1 || continues(axis)); ++axis) {
        tile[axis] = extents[axis];
        count *= extents[axis];
    }
    const bool is_direct = count * both[0].element_size >= 256 || tile == extents;
    alignas(64) std::array<std::array<std::byte, 12288>, 2> buffers;
    const Index capacity = Index{sizeof(buffers[0])} / std::max(both[0].element_size, both[1].element_size);
    for_each_part(box, is_direct ? tile : tile_for(extents, capacity), [&](const Box<Rank>& part) {
        Runs runs;
        for (std::size_t k = 0; k < inputs.size(); ++k) {
            if (is_direct) {
                runs[k] = {inputs[k].at(part.start), static_cast<std::size_t>(count * inputs[k].element_size)};
                continue;
            }
            Array<Rank> staged = inputs[k];
            runs[k] = {buffers[k].data(), static_cast<std::size_t>(lay_out(staged, part.extents()))};
            staged.first = buffers[k].data() - offset_at(part.start, staged.strides);
            copy_box(*engines[k], staged, inputs[k], part, false);
        }
        consume(runs, part);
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

/// Takes runs, the box that they hold, and the number of the part that this lies in.
template <std::size_t Rank>
using RunConsumer = FunctionRef<void(const Runs&, const Box<Rank>&, std::size_t)>;

/// Writes nothing, and hands its inputs on in runs.
template <std::size_t Rank>
class RunStage final : public Stage<Rank> {
public:
    /// Parts and bands cut none of the first `whole_axes`.
    RunStage(const CopyEngines<Rank>& engines, std::size_t parts, std::size_t whole_axes, RunConsumer<Rank> consume)
        : Stage<Rank>({.is_ordered = true, .fixed_parts = parts, .whole_axes = whole_axes}), engines_(engines),
          consume_(consume) {}

    void run(const StageRun<Rank>& run) const override {
        for_each_run(engines_, run.inputs, run.box,
                     [&](const Runs& runs, const Box<Rank>& box) { consume_(runs, box, run.part); });
    }

private:
    CopyEngines<Rank> engines_;
    RunConsumer<Rank> consume_;
};

#ifdef WEFT_LINKED
extern template void for_each_run<engine_rank>(const CopyEngines<engine_rank>&, std::span<const Array<engine_rank>>,
                                               const Box<engine_rank>&,
                                               FunctionRef<void(const Runs&, const Box<engine_rank>&)>);
#endif

} // namespace weft::detail
