#pragma once

#include <weft/engine/fourier/plan.hpp>
#include <weft/engine/signal/samples.hpp>

namespace weft::detail {

/// A transform of every line along an axis.
struct AxisTransform {
    const FourierPlan* plan;
    std::size_t axis;
    FourierDirection direction;
    SampleCopies copies;

    bool reads_reals() const { return plan->is_real() && !direction.is_inverse; }
    bool writes_reals() const { return plan->is_real() && direction.is_inverse; }
    Index input_length() const { return writes_reals() ? plan->bins() : plan->length(); }
    Index output_length() const { return reads_reals() ? plan->bins() : plan->length(); }
    Index output_size() const { return writes_reals() ? 4 : 8; }

    /// Those that are copied at once, where they do not lie as the passes want them.
    Index staged_lines() const {
        const Index least = std::clamp<Index>(262144 / plan->length(), 1, most_fourier_lanes);
        return std::clamp<Index>(2048 / plan->length(), least, 64);
    }
    Index staged_bytes(Index lines) const { return round_up(8 * plan->bins() * std::min(lines, staged_lines()), 64); }
    /// Reals and their bins do not share a place.
    Index staged_sides() const { return plan->is_real() ? 2 : 1; }

    /// For so many lines or fewer.
    Index scratch_bytes(Index lines) const {
        const FourierPasses* const columns = plan->columns();
        return columns == nullptr || lines == 1 ? staged_sides() * staged_bytes(lines) + plan->line_scratch()
                                                : staged_sides() * staged_bytes(staged_lines()) +
                                                      std::max(plan->line_scratch(), columns->column_scratch());
    }
};

/// Calls body(part) for parts of a box with whole lines, and no more of them than are staged.
template <class Body>
void for_each_staged(const AxisTransform& transform, const TensorBox& box, const Body& body) {
    TensorExtents tile = tile_for(box.with(transform.axis, 0, 1).extents(), transform.staged_lines());
    tile[transform.axis] = too_large;
    for_each_part(box, tile, body);
}

/// Lines of reals have no gaps.
inline void transform_staged_columns(const AxisTransform& transform, TensorArray to, TensorArray from,
                                     const TensorBox& box, std::byte* scratch) {
    const std::size_t axis = transform.axis;
    const Index bins = transform.plan->bins();
    for (TensorArray* const side : {&to, &from}) {
        if (side->element_size == 4) {
            side->element_size = side->strides[axis] = 8;
            side->extents[axis] = bins - 1;
        }
    }
    TensorExtents extents = to.extents;
    extents[axis] = bins;
    for_each_staged(transform, box, [&](const TensorBox& part) {
        const Index lines = part.count() / part.extent(axis);
        const Index columns = std::max(lines, most_fourier_lanes);
        const PairRows rows{scratch, 8 * columns, columns};
        TensorArray staged = holding(scratch, 8, extents, part.with(axis, 0, bins), 0, axis);
        staged.strides[axis] = rows.pitch;
        if (lines < columns) {
            std::fill_n(scratch, bins * rows.pitch, std::byte{0});
        }
        transform.copies.copy(staged, from, part.with(axis, 0, transform.reads_reals() ? bins - 1 : bins));
        transform.plan->run_columns(rows, transform.direction,
                                    scratch + transform.staged_bytes(transform.staged_lines()));
        transform.copies.copy(to, staged, part.with(axis, 0, transform.writes_reals() ? bins - 1 : bins));
    });
}

inline void transform_lines(const AxisTransform& transform, const TensorArray& to, const TensorArray& from,
                            const TensorBox& box, std::byte* scratch) {
    const std::size_t axis = transform.axis;
    const auto is_dense = [&](const TensorArray& array) { return array.strides[axis] == array.element_size; };
    const Index staged = transform.staged_bytes(box.count() / box.extent(axis));
    const auto run = [&](const TensorArray& output, const TensorArray& input, const TensorBox& part) {
        const std::size_t across = axis == 0 ? 1 : 0;
        for_each_line(part.with(across, part.start[across], part.start[across] + 1), axis,
                      [&](const TensorExtents& start) {
                          const BlockSide<std::byte> results{output.at(start), output.strides[across]};
                          const BlockSide<std::byte> lines{input.at(start), input.strides[across]};
                          for (Index k = 0; k < part.extent(across); ++k) {
                              transform.plan->run_line(results.at(k, 0), lines.at(k, 0), transform.direction,
                                                       scratch + transform.staged_sides() * staged);
                          }
                      });
    };
    if (is_dense(to) && is_dense(from)) {
        run(to, from, box);
        return;
    }
    for_each_staged(transform, box, [&](const TensorBox& part) {
        const TensorBox read = part.with(axis, 0, transform.input_length());
        const TensorArray input = is_dense(from) ? from : holding(scratch, from.element_size, from.extents, read, axis);
        std::byte* const results = scratch + (transform.staged_sides() - 1) * staged;
        const TensorArray output = is_dense(to) ? to : holding(results, to.element_size, to.extents, part, axis);
        transform.copies.copy(input, from, read);
        run(output, input, part);
        transform.copies.copy(to, output, part);
    });
}

/// Writes a box that has whole lines. `to` may be `from`.
template <class = void>
void transform_box(const AxisTransform& transform, const TensorArray& to, const TensorArray& from, const TensorBox& box,
                   std::byte* scratch) {
    const std::size_t axis = transform.axis;
    const FourierPasses* const columns = transform.plan->columns();
    const bool is_real = transform.plan->is_real();
    const bool has_pairs = !is_real || (transform.reads_reals() ? from : to).strides[axis] == 4;
    if (columns != nullptr && !is_real && axis > 0 && box.extent(0) >= most_fourier_lanes && to.strides[0] == 8 &&
        from.strides[0] == 8) {
        for_each_line(box.with(0, box.start[0], box.start[0] + 1), axis, [&](const TensorExtents& start) {
            columns->run_columns({to.at(start), to.strides[axis], box.extent(0)},
                                 {from.at(start), from.strides[axis], box.extent(0)}, transform.direction, scratch);
        });
    } else if (columns != nullptr && has_pairs && box.extent(axis) < 64 && box.count() >= 4 * box.extent(axis)) {
        transform_staged_columns(transform, to, from, box, scratch);
    } else {
        transform_lines(transform, to, from, box, scratch);
    }
}

inline constexpr Index small_scratch = 40960;

inline bool is_small(const FourierPlan& plan) { return plan.line_scratch() <= small_scratch; }

/// Transforms one dense line in little scratch, where planning would cost more than the work.
[[gnu::always_inline]] inline bool transform_if_small(const FourierPlan& plan, std::byte* to, const std::byte* from,
                                                      FourierDirection direction) {
    alignas(64) std::array<std::byte, small_scratch> scratch;
    if (!is_small(plan)) {
        return false;
    }
    plan.run_line(to, from, direction, scratch.data());
    return true;
}

#ifdef WEFT_LINKED_SIGNAL
extern template void transform_box(const AxisTransform&, const TensorArray&, const TensorArray&, const TensorBox&,
                                   std::byte*);
extern template Status make_fourier_tables(OwnedFourierPlan&);
#endif

class FourierStage final : public TensorStage {
public:
    explicit FourierStage(const AxisTransform& transform)
        : TensorStage({.effort = 4,
                       .line_axes = std::uint64_t{1} << transform.axis,
                       .works_in_place = !transform.plan->is_real()}),
          transform_(transform) {}

    TensorNode* add_to(TensorGraph& graph, TensorNode* input) const {
        TensorExtents extents = input->array.extents;
        const Index length = std::exchange(extents[transform_.axis], transform_.output_length());
        if (length != transform_.input_length()) {
            return graph.refuse(Fault{transform_.writes_reals()
                                          ? "axis {} has {} bins; wanted {}, which is the plan's length / 2 + 1"
                                          : "axis {} has {} samples; wanted the plan's {}",
                                      {static_cast<Index>(transform_.axis), length, transform_.input_length()}});
        }
        return graph.add(*this, {&input, 1}, extents, transform_.output_size());
    }

    void run(const TensorRun& run) const override {
        transform_box(transform_, run.outputs[0], run.inputs[0], run.box, run.scratch);
    }
    TensorBox needs(std::size_t /*k*/, TensorBox box, Inputs /*inputs*/) const override {
        return box.with(transform_.axis, 0, transform_.input_length());
    }
    Index prepare(Arena& /*arena*/, const TensorBox& total) const override {
        return transform_.scratch_bytes(total.with(transform_.axis, 0, 1).count());
    }

private:
    AxisTransform transform_;
};

} // namespace weft::detail
