#pragma once

#include <weft/core/unroll.hpp>
#include <weft/engine/copy/stage.hpp>
#include <weft/engine/line/calls.hpp>

namespace weft::detail {

struct LinePlan {
    /// Bit k of `line_axes` is set if lines run along axis k.
    LinePlan(const TensorExtents& input, std::uint64_t line_axes, float given)
        : extents(input), axes(line_axes), parameter(given) {
        Index below = 1;
        for (std::size_t axis = 0; axis < engine_rank; ++axis) {
            length = saturating_product(length, has_bit(axes, axis) ? extents[axis] : 1);
            below = saturating_product(below, length == 1 ? extents[axis] : 1);
            others[axis] = has_bit(axes, axis) ? 1 : extents[axis];
        }
        is_along = length >= line_lanes && below < line_lanes / 2;
        const Index fitting = 4096 / std::max<Index>(length, 1);
        staged_lines =
            is_along ? std::max({fitting, below, Index{1}}) : std::max(fitting / line_lanes, Index{1}) * line_lanes;
    }

    TensorExtents extents;
    std::uint64_t axes;
    float parameter;
    Index length = 1;
    /// The extents with a 1 on the lines' axes.
    TensorExtents others{};
    /// Whether the loops take a line at a time. The shape alone decides it, since it decides the order of the
    /// additions.
    bool is_along;
    /// Those that are copied at once, where they do not lie as the loops want them.
    Index staged_lines;
    /// For a normalisation along axis 0 alone: whether it has these as further inputs, each a dense row.
    bool has_gamma = false;
    bool has_beta = false;

    LineCall call_of(const TensorRun& run, PitchedRows to, PitchedRows from, Index count) const {
        return {to,
                from,
                length,
                count,
                parameter,
                has_gamma ? run.inputs[1].first : nullptr,
                has_beta ? run.inputs.back().first : nullptr};
    }
};

/// The first of some axes that lie evenly spaced in two arrays, as one axis.
struct EvenAxes {
    EvenAxes(const TensorArray& to, const TensorArray& from, const TensorBox& box, std::uint64_t axes) {
        for (std::size_t axis = 0; axis < engine_rank; ++axis) {
            if (has_bit(axes, axis) && box.extent(axis) > 1) {
                const Shape<2> own{to.strides[axis], from.strides[axis]};
                steps = count == 1 ? own : steps;
                are_all = are_all && own == Shape<2>{steps[0] * count, steps[1] * count};
                count *= are_all ? box.extent(axis) : 1;
                tile[axis] = are_all ? too_large : 1;
            }
        }
    }

    Index count = 1;
    Shape<2> steps{4, 4};
    bool are_all = true;
    /// It has a 1 on each of the other axes among them.
    TensorExtents tile = filled<engine_rank>(too_large);
};

/// Runs lines in scratch, in the layout that the loops want.
inline void run_staged_lines(const LinePlan& plan, const LineLoops& loops, const TensorCopies& copies,
                             const TensorRun& run, const TensorBox& read) {
    TensorExtents tile = tile_for(
        generate<engine_rank>([&](std::size_t axis) { return has_bit(plan.axes, axis) ? 1 : read.extent(axis); }),
        plan.staged_lines);
    for (std::size_t axis = 0; axis < engine_rank; ++axis) {
        tile[axis] = has_bit(plan.axes, axis) ? too_large : tile[axis];
    }
    for_each_part(read, tile, [&](const TensorBox& box) {
        const Index lines = box.count() / plan.length;
        const Index count = plan.is_along ? lines : round_up(lines, line_lanes);
        const PitchedRows rows{run.scratch, 4 * (plan.is_along ? plan.length : count)};
        const PitchedRows results = loops.reduces ? PitchedRows{run.scratch + 4 * plan.length * count, 4} : rows;
        const auto array_at = [&](PitchedRows memory, const TensorExtents& extents, const TensorBox& part) {
            TensorArray array{nullptr, 4, 4, engine_rank, extents};
            Shape<2> next{4, memory.pitch};
            for (std::size_t axis = 0; axis < engine_rank; ++axis) {
                Index& stride = next[has_bit(plan.axes, axis) == plan.is_along ? 0 : 1];
                array.strides[axis] = std::exchange(stride, stride * part.extent(axis));
            }
            array.first = memory.first - offset_at(part.start, array.strides);
            return array;
        };
        if (count > lines) {
            std::fill_n(rows.first, 4 * plan.length * count, std::byte{0});
        }
        copy_box(copies, array_at(rows, plan.extents, box), run.inputs[0], box, false);
        (plan.is_along ? loops.along : loops.across)(plan.call_of(run, results, rows, count));
        copy_box(copies, run.outputs[0], array_at(results, run.outputs[0].extents, box & run.box), box & run.box,
                 false);
    });
}

/// The last of lines that lie side by side, which are too few for a row.
inline void run_last_lines(const LineLoops& loops, const TensorCopies& copies, const LineCall& call,
                           std::byte* scratch) {
    const PitchedRows rows{scratch, 4 * line_lanes};
    std::fill_n(scratch, rows.pitch * call.length, std::byte{0});
    copies.block_copy(4)({{scratch, 4, rows.pitch}, {call.from.first, 4, call.from.pitch}, 4, call.count, call.length});
    loops.across({rows, rows, call.length, line_lanes, call.parameter, call.gamma, call.beta});
    copies.block_copy(4)(
        {{call.to.first, 4, call.to.pitch}, {scratch, 4, rows.pitch}, 4, call.count, loops.reduces ? 1 : call.length});
}

constexpr TensorBox with_whole_lines(const LinePlan& plan, TensorBox box) {
    for (std::size_t axis = 0; axis < engine_rank; ++axis) {
        box = has_bit(plan.axes, axis) ? box.with(axis, 0, plan.extents[axis]) : box;
    }
    return box;
}

template <class = void>
void run_line_stage(const LinePlan& plan, const LineLoops& loops, const TensorCopies& copies, const TensorRun& run) {
    const TensorArray& input = run.inputs[0];
    const TensorArray& output = run.outputs[0];
    const TensorBox read = with_whole_lines(plan, run.box);
    const EvenAxes line(loops.reduces ? input : output, input, read, plan.axes);
    const EvenAxes lines(output, input, read, ~plan.axes);
    if (!line.are_all || (plan.is_along ? line : lines).steps != Shape<2>{4, 4} ||
        (!plan.is_along && lines.count < line_lanes)) {
        run_staged_lines(plan, loops, copies, run, read);
        return;
    }
    const Shape<2> pitches = (plan.is_along ? lines : line).steps;
    const Index whole = plan.is_along ? lines.count : lines.count & -line_lanes;
    for_each_part(read, lines.tile, [&](const TensorBox& box) {
        const LineCall call =
            plan.call_of(run, {output.at(box.start), pitches[0]}, {input.at(box.start), pitches[1]}, whole);
        (plan.is_along ? loops.along : loops.across)(call);
        if (whole < lines.count) {
            run_last_lines(
                loops, copies,
                plan.call_of(run, call.to.from(0, 4 * whole), call.from.from(0, 4 * whole), lines.count - whole),
                run.scratch);
        }
    });
}

#ifdef WEFT_LINKED_NETWORK
extern template void run_line_stage(const LinePlan&, const LineLoops&, const TensorCopies&, const TensorRun&);
#endif

class LineStage final : public TensorStage {
public:
    LineStage(const LinePlan& plan, const LineLoops& loops, const TensorCopies& copies)
        : TensorStage({.effort = loops.reduces ? 1 : 3,
                       .input_row_axes = plan.has_gamma || plan.has_beta ? 1U : 0U,
                       .line_axes = plan.axes}),
          plan_(plan), loops_(&loops), copies_(&copies) {}

    TensorExtents extents() const { return loops_->reduces ? plan_.others : plan_.extents; }

    Node<engine_rank>* add_to(Graph<engine_rank>& graph, Inputs inputs) const {
        std::array<Node<engine_rank>*, 3> dense{};
        for (std::size_t k = 0; k < inputs.size(); ++k) {
            dense[k] = with_dense_rows(graph, *copies_, inputs[k], k == 0 ? 0 : 1);
        }
        return graph.add(*this, std::span(dense).first(inputs.size()), extents(), 4);
    }

    void run(const TensorRun& run) const override { run_line_stage(plan_, *loops_, *copies_, run); }
    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        return k == 0 ? with_whole_lines(plan_, box) : inputs[k]->array.box();
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return saturating_product(4 * plan_.staged_lines, saturating_sum(plan_.length, 1));
    }

private:
    LinePlan plan_;
    const LineLoops* loops_;
    const TensorCopies* copies_;
};

constexpr Fault check_beta(float beta) {
    return beta > 0 && beta <= std::numeric_limits<float>::max()
               ? Fault{}
               : Fault{"beta is {real}; wanted a finite number above 0", {real(beta)}};
}

constexpr Fault check_epsilon(float epsilon) {
    return epsilon >= 0 && epsilon <= std::numeric_limits<float>::max()
               ? Fault{}
               : Fault{"epsilon is {real}; wanted a finite number, 0 or more", {real(epsilon)}};
}

/// For global pooling.
constexpr Fault check_pooled(const LinePlan& plan) {
    return plan.length == 0 ? Fault{"the image has no pixels; wanted one or more to pool"} : Fault{};
}

} // namespace weft::detail
