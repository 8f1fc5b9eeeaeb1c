#pragma once

#include <weft/engine/features/gradients.hpp>

namespace weft::detail {

inline constexpr Index longest_corner_block = 31;

constexpr Fault check_scoring(const CornerScoring& scoring) {
    if (scoring.measure != CornerMeasure::smaller_eigenvalue && scoring.measure != CornerMeasure::harris) {
        return {"the measure is {}; wanted smaller_eigenvalue or harris", {static_cast<Index>(scoring.measure)}};
    }
    if (scoring.block_size < 1 || scoring.block_size > longest_corner_block) {
        return {"the block size is {}; wanted one from 1 to {}", {scoring.block_size, longest_corner_block}};
    }
    return lies_within(scoring.sensitivity, 0)
               ? check_gradient_size(scoring.gradient_size)
               : Fault{"the sensitivity is {real}; wanted a finite one, of 0 or more", {real(scoring.sensitivity)}};
}

/// From gx and gy, which start with the border's real neighbours.
class CornerScoreStage final : public TensorStage {
public:
    CornerScoreStage(const CornerScoring& scoring, const CornerLoops& loops)
        : TensorStage({.wanted_rows = 4 * scoring.block_size,
                       .effort = scoring.block_size,
                       .row_axes = 1,
                       .input_row_axes = 1,
                       .input_slack = row_slack}),
          scoring_(scoring), loops_(&loops) {}

    void run(const TensorRun& run) const override {
        auto strip = filled<engine_rank>(too_large);
        strip[0] = longest_strip;
        for_each_part(run.box, strip, [&](const TensorBox& part) { score_strip(run, part); });
    }

    TensorBox needs(std::size_t k, TensorBox box, Inputs inputs) const override {
        return read_by(box, inputs[k]->array);
    }
    Index prepare(Arena& /*arena*/, const TensorBox& /*total*/) const override {
        return 4 * Index{sizeof(float)} * pitch;
    }

private:
    static constexpr Index longest_strip = 1024;
    static constexpr Index pitch = longest_strip + 2 * row_slack / 4 + 16;

    TensorBox among_gradients(const TensorBox& box) const {
        const BorderSize& real = scoring_.border.neighbours;
        return box.with(0, box.start[0] + real.left, box.end[0] + real.left)
            .with(1, box.start[1] + real.top, box.end[1] + real.top);
    }
    TensorBox read_by(const TensorBox& box, const TensorArray& gradients) const {
        return grown_inside(among_gradients(box), scoring_.block_size / 2, gradients);
    }

    void score_strip(const TensorRun& run, const TensorBox& box) const {
        const TensorArray& gx = run.inputs[0];
        const TensorBox own = among_gradients(box);
        const TensorBox read = read_by(box, gx);
        const BorderMode mode = scoring_.border.mode;
        const Index reach = scoring_.block_size / 2;
        const Index left = own.start[0] - reach;
        auto* const sums = reinterpret_cast<float*>(run.scratch);
        float* const scores = sums + 3 * pitch;
        const auto extend = [&](Index start, Index end) {
            for (Index x = start; x < end; ++x) {
                const Index inside = index_inside(x, 0, gx.extents[0], mode) - left;
                repeat<3>([&](std::size_t k) {
                    (sums + k * pitch)[x - left] = mode == BorderMode::CONSTANT ? 0 : (sums + k * pitch)[inside];
                });
            }
        };
        // The loops read past the sums that they use.
        repeat<3>([&](std::size_t k) { std::fill_n(sums + k * pitch, box.extent(0) + row_slack / 4, 0.0F); });
        for (Index y = 0; y < box.extent(1); ++y) {
            std::array<std::array<const std::byte*, 2>, longest_corner_block> rows;
            std::size_t count = 0;
            for (Index row = own.start[1] + y - reach; row < own.start[1] + y - reach + scoring_.block_size; ++row) {
                if (const Index inside = index_inside(row, 0, gx.extents[1], mode);
                    inside == row || mode != BorderMode::CONSTANT) {
                    rows[count++] = {gx.at({read.start[0], inside}), run.inputs[1].at({read.start[0], inside})};
                }
            }
            loops_->sum_down[gx.element_size == 4 ? 1 : 0]({sums + (read.start[0] - left), pitch},
                                                           std::span(rows).first(count), read.extent(0));
            extend(left, read.start[0]);
            extend(read.end[0], own.end[0] + reach);
            loops_->score(scores, {sums, pitch}, scoring_, box.extent(0));
            std::memcpy(run.outputs[0].at({box.start[0], box.start[1] + y}), scores,
                        sizeof(float) * static_cast<std::size_t>(box.extent(0)));
        }
    }

    CornerScoring scoring_;
    const CornerLoops* loops_;
};

/// Any real neighbours of the image have been checked.
template <class = void>
TensorNode* add_corner_scores(TensorGraph& graph, TensorNode* image, const CornerScoring& scoring,
                              const CornerLoops& loops, BlockCopies copies) {
    const auto [width, height] = size_of(image->array);
    graph.refuse(check_scoring(scoring));
    graph.refuse(check_feature_image({width, height}));
    if (!graph.is_sound()) {
        return graph.refuse(Fault());
    }
    if (const BorderSize& real = scoring.border.neighbours; !real.empty() && !image->array.empty()) {
        TensorArray around = image->array;
        around.first = around.at({-Index{real.left}, -Index{real.top}});
        around.extents = plane_extents({width + real.left + real.right, height + real.top + real.bottom});
        image = graph.add_checked(around);
    }
    return graph.add(CornerScoreStage(scoring, loops),
                     add_gradients(graph, image, loops.corner_gradients, scoring.gradient_size, scoring.border, copies),
                     plane_extents({width, height}), sizeof(float));
}

#ifdef WEFT_LINKED_FEATURES
extern template TensorNode* add_corner_scores(TensorGraph&, TensorNode*, const CornerScoring&, const CornerLoops&,
                                              BlockCopies);
#endif

} // namespace weft::detail
