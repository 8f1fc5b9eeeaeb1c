#pragma once

#include <weft/engine/depthwise/rows.hpp>
#include <weft/engine/layer/plan.hpp>

// The weights of a depthwise convolution as its loops take them: a row of channels for each tap. For codes that is a
// row of words, each of which has a few rows of the window.
namespace weft::detail {

/// How often the weights of all the channels are repeated.
inline Index depthwise_fold(const LayerPlan& plan) {
    const Index stride = plan.kind == LayerKind::transposed ? 1 : plan.slides[0].stride;
    return is_worth_folding(4 * plan.filters[output_axis], plan.loops.depthwise->register_bytes, stride)
               ? folded_bytes / 4
               : 1;
}

inline Index depthwise_pitch(const LayerPlan& plan) {
    return round_up(4 * plan.filters[output_axis] * depthwise_fold(plan), 64);
}

/// The rows of words that so many rows of a window make.
inline Index word_rows(const LayerPlan& plan, Index rows) {
    return divide_rounding_up(rows, plan.loops.products->values_in_word);
}

/// Codes pass through the end of that memory.
inline Index depthwise_bytes(const LayerPlan& plan, const FilterShape& filters) {
    return saturating_product(filters[1] * (4 * word_rows(plan, filters[2]) + (plan.has_codes() ? filters[2] : 0)),
                              depthwise_pitch(plan) / 4);
}

/// Whether the loops can read a row for each tap where it lies.
inline bool has_dense_taps(const LayerPlan& plan, const Filters& filters) {
    return depthwise_fold(plan) == 1 && filters.strides[output_axis] == plan.loops.products->element_size;
}

inline void pack_depthwise(const LayerPlan& plan, Filters filters, std::byte* to) {
    const Index size = plan.loops.products->element_size;
    const Index in_word = plan.loops.products->values_in_word;
    const Index pitch = depthwise_pitch(plan);
    const auto [unit, width, height, outputs] = filters.extents;
    const TensorExtents extents{outputs, depthwise_fold(plan), width, height, 1, 1, 1};
    if (element_count(extents) == 0) {
        return;
    }
    if (!plan.has_codes() || !has_dense_taps(plan, filters)) {
        const PitchedRows rows{plan.has_codes() ? to + width * word_rows(plan, height) * pitch : to, pitch / 4 * size};
        const TensorArray repeated{rows.first, size,    size,
                                   4,          extents, {size, size * outputs, rows.pitch, rows.pitch * width}};
        const TensorExtents strides{filters.strides[output_axis], 0, filters.strides[1], filters.strides[2]};
        copy_box(*plan.loops.copies, repeated, {filters.first, size, size, 4, extents, strides}, repeated.box(), false);
        filters = {rows.first, filters.extents, {0, rows.pitch, rows.pitch * width, size}};
    }
    for (Index y = 0; y < height && plan.has_codes(); y += in_word) {
        WordPacking rows{{to + y / in_word * width * pitch, pitch},
                         {},
                         filters.strides[1],
                         {},
                         outputs * extents[1],
                         width,
                         plan.weight_flip(),
                         plan.weight_zero() - plan.kept(plan.weight_zero())};
        for (Index k = 0; k < std::min(in_word, height - y); ++k) {
            rows.from[static_cast<std::size_t>(k)] = filters.first + (y + k) * filters.strides[2];
        }
        plan.loops.depthwise->interleave(rows);
    }
}

} // namespace weft::detail
