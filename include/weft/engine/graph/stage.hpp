#pragma once

#include <weft/core/array.hpp>
#include <weft/core/fault.hpp>
#include <weft/engine/graph/scratch.hpp>

#include <optional>

// A stage is one compiled loop with its parameters: an element-wise subtree, a pass of a filter, a movement or a
// reduction. It knows no element type, and nothing of the stages around it.
namespace weft::detail {

template <std::size_t Rank>
class Stage;

/// A value of a graph: the caller's memory, or a stage's result.
template <std::size_t Rank>
struct Node {
    /// A stage's result has no address or strides until a run gives it some.
    Array<Rank> array;
    const Stage<Rank>* stage = nullptr;
    std::span<Node* const> inputs{}; // NOLINT(readability-redundant-member-init): lets a list leave it out.
    /// Nodes are numbered as they are added, so after their inputs.
    std::size_t number = 0;
    Node* previous = nullptr;
    /// Bit k is set if axis k may be 1 long only because positions have no length of their own.
    std::uint64_t counted_axes = 0;
    /// A stage that makes it straight from the inputs of its first input. That is of use if nothing else reads this.
    const Stage<Rank>* joined = nullptr;
};

/// What one call of a stage works on. Its arrays hold all that `box` needs, at their own coordinates.
template <std::size_t Rank>
struct StageRun {
    std::span<const Array<Rank>> outputs;
    std::span<const Array<Rank>> inputs;
    /// Not empty.
    Box<Rank> box;
    /// Whether the job outgrows the caches, so that it pays to fetch ahead or to store past them.
    bool streaming = false;
    /// Kept from band to band, where those cut the folded axis.
    std::byte* state = nullptr;
    /// Which of the stage's parts the box lies in.
    std::size_t part = 0;
    /// As many bytes as the stage's `prepare` asked for, on a 64-byte boundary. They last for this call.
    std::byte* scratch = nullptr;

    /// The outputs, then the inputs.
    std::size_t operand_count() const { return outputs.size() + inputs.size(); }
    const Array<Rank>& operand(std::size_t k) const {
        return k < outputs.size() ? outputs[k] : inputs[k - outputs.size()];
    }

    /// Of their first elements, and then null.
    template <std::size_t Count>
    std::array<std::byte*, Count> addresses() const {
        std::array<std::byte*, Count> first{};
        for (std::size_t k = 0; k < std::min(Count, operand_count()); ++k) {
            first[k] = operand(k).first;
        }
        return first;
    }
};

/// What the driver must know to order a stage's calls.
struct StageTraits {
    /// Each element reads its inputs at its own coordinates only.
    bool is_elementwise = false;
    /// The rows that repay what it does at the top of each box.
    Index wanted_rows = 1;
    /// It takes its boxes in the order of the coordinates, and cannot slide.
    bool is_ordered = false;
    /// An axis that it reduces. Its boxes span its input there, and may cut it in order, at multiples of `fold_step`.
    std::size_t folded_axis = no_axis;
    Index fold_step = 1;
    /// Bit k is set if threads may not share axis k.
    std::uint64_t undivided_axes = 0;
    /// Bit k is set if bands may not cut it either.
    std::uint64_t spanned_axes = 0;
    /// Along this axis of its own, it passes over rows of its first input.
    std::size_t skipping_axis = no_axis;
    /// An input that it reads anywhere, densely stored.
    std::size_t whole_input = SIZE_MAX;
    /// If not 0, it is cut into so many parts, whatever the number of threads.
    std::size_t fixed_parts = 0;
    /// How many times as long as a copy of its bytes it takes, which decides when threads pay.
    Index effort = 1;
    /// Its boxes span so many axes, from 0: a pixel's channels, or whole rows.
    std::size_t whole_axes = 0;
    /// So many axes, from 0, are one run without gaps in its output, and in those inputs that `with_dense_rows` gave.
    std::size_t row_axes = 0;
    std::size_t input_row_axes = 0;
    /// Bit k is set if its boxes span axis k too, and it reads its input only in them, as a softmax does.
    std::uint64_t line_axes = 0;
    /// Its one input has the type and extents of its result, and may lie where that goes.
    bool works_in_place = false;
    /// Along axes 0 and 1, it computes all of each block of these extents that a box meets.
    Shape<2> block{1, 1};
    /// It may read so many bytes past the rows of its inputs, which are stages' results.
    Index input_slack = 0;

    constexpr bool is_whole_on(std::size_t axis) const { return axis < whole_axes || has_bit(line_axes, axis); }
};

/// Whether the first `axes` are one run without gaps.
template <std::size_t Rank>
constexpr bool has_dense_rows(const Array<Rank>& array, std::size_t axes) {
    Index bytes = array.element_size;
    for (std::size_t axis = 0; axis < axes; bytes = saturating_product(bytes, array.extents[axis++])) {
        if (array.extents[axis] > 1 && array.strides[axis] != bytes) {
            return false;
        }
    }
    return true;
}

/// Whether a stage can write a box of the caller's memory itself, with no copy after it.
template <std::size_t Rank>
constexpr bool can_write(const StageTraits& traits, const Array<Rank>& output, const Box<Rank>& box) {
    for (std::size_t axis = 0; axis < Rank; ++axis) {
        if (traits.is_whole_on(axis) && box.extent(axis) < output.extents[axis]) {
            return false;
        }
    }
    return has_dense_rows(output, traits.row_axes);
}

template <std::size_t Rank>
class Stage {
public:
    using Inputs = std::span<Node<Rank>* const>;

    virtual void run(const StageRun<Rank>& run) const = 0;

    /// The box of input k that a run on `box` reads. By default the same, but for axes that broadcast.
    virtual Box<Rank> needs(std::size_t k, Box<Rank> box, Inputs inputs) const {
        for (std::size_t axis = 0; axis < Rank; ++axis) {
            if (const Index extent = inputs[k]->array.extents[axis]; extent <= 1) {
                box.start[axis] = 0;
                box.end[axis] = extent;
            }
        }
        return box;
    }

    /// The box to run for `wanted` to be written.
    virtual Box<Rank> work_for(const Box<Rank>& wanted) const { return wanted; }

    /// Where in the output all of input k goes unchanged, if it does. Its stage may then write it there.
    virtual std::optional<Shape<Rank>> place_of(std::size_t /*k*/, Inputs /*inputs*/) const { return std::nullopt; }

    /// The size of StageRun::state, for bands of these extents.
    virtual Index state_bytes(const Shape<Rank>& /*band*/) const { return 0; }

    /// Makes its tables for runs inside `total`, once shapes are checked. Returns the size of StageRun::scratch.
    virtual Index prepare(Arena& /*arena*/, const Box<Rank>& /*total*/) const { return 0; }

    /// Checks what the inputs hold, before anything is written. Only memory and the whole input can be read.
    virtual Fault check(std::span<const Array<Rank>> /*inputs*/) const { return {}; }

    StageTraits traits;

protected:
    // Stages lie in scratch memory, and are never destroyed.
    constexpr explicit Stage(const StageTraits& facts = {}) : traits(facts) {}
    Stage(const Stage&) = default;
    Stage& operator=(const Stage&) = default;
    ~Stage() = default;
};

using TensorNode = Node<engine_rank>;
using TensorRun = StageRun<engine_rank>;
using TensorStage = Stage<engine_rank>;

} // namespace weft::detail
