#pragma once

#include <weft/engine/depthwise/rows.hpp>
#include <weft/engine/layer/plan.hpp>

// A convolution whose filters have one channel each. Its loops take floats with an output channel for each input
// channel, so any other input is staged, a tile at a time. Sums of bytes are small enough to be exact in floats.
namespace weft::detail {

/// How often the weights of all the channels are repeated.
inline Index depthwise_fold(const LayerPlan& plan) {
    const Index stride = plan.kind == LayerKind::transposed ? 1 : plan.slides[0].stride;
    return is_worth_folding(4 * plan.filters[output_axis], plan.loops.depthwise->register_bytes, stride)
               ? folded_bytes / 4
               : 1;
}

/// Packed weights are a row of floats for each tap.
inline Index depthwise_pitch(const LayerPlan& plan) {
    return round_up(4 * plan.filters[output_axis] * depthwise_fold(plan), 64);
}

/// Codes pass through the end of that memory.
inline Index depthwise_bytes(const LayerPlan& plan, const FilterShape& filters) {
    return saturating_product(filters[1] * filters[2],
                              depthwise_pitch(plan) + (plan.has_codes() ? depthwise_pitch(plan) / 4 : 0));
}

inline void pack_depthwise(const LayerPlan& plan, const Filters& filters, std::byte* to) {
    const Index size = plan.loops.products->element_size;
    const Index pitch = depthwise_pitch(plan);
    const Index taps = filters.extents[1] * filters.extents[2];
    const LayerShape extents{
        filters.extents[output_axis], depthwise_fold(plan), filters.extents[1], filters.extents[2], 1, 1, 1};
    const PitchedRows rows{plan.has_codes() ? to + taps * pitch : to, pitch / 4 * size};
    const LayerArray repeated{rows.first, size,    size,
                              4,          extents, {size, size * extents[0], rows.pitch, rows.pitch * extents[2]}};
    if (repeated.empty()) {
        return;
    }
    copy_box(*plan.loops.copies, repeated,
             {filters.first,
              size,
              size,
              4,
              extents,
              {filters.strides[output_axis], 0, filters.strides[1], filters.strides[2]}},
             repeated.box(), false);
    if (plan.has_codes()) {
        plan.loops.depthwise->widen({to, pitch}, rows, extents[0] * extents[1], taps, plan.weight_codes);
    }
}

struct DepthwiseScratch {
    DepthwiseScratch(const LayerPlan& plan, Arena& arena) : is_staged(plan.has_codes() || plan.outputs_of_group() > 1) {
        const auto& [across, down] = plan.slides;
        if (is_staged || plan.has_residual) {
            tile[0] = std::clamp<Index>(plan.filters[output_axis], 1, 64);
            tile[1] = 2048 / tile[0] / 8 * 8;
            tile[2] = std::max<Index>(8 / down.stride, 1);
        }
        const auto span_of = [](const Slide& slide, Index outputs) {
            return std::min(slide.input, (outputs - 1) * slide.stride + slide.reach());
        };
        const Index staged_values = is_staged
                                        ? element_count(Shape<3>{tile[0] + 2 * (plan.outputs_of_group() - 1),
                                                                 span_of(across, tile[1]), span_of(down, tile[2])})
                                        : 0;
        weights = arena.take(plan.is_packed ? 0 : depthwise_bytes(plan, plan.filters));
        bias = arena.take(depthwise_fold(plan) > 1 ? depthwise_pitch(plan) : 0);
        folding = arena.take(folding_bytes);
        repeated = arena.take(plan.has_codes() ? staged_values : 0);
        staged = arena.take(saturating_product(saturating_sum(staged_values, 16), 4));
        sums = arena.take(4 * (2048 + 64));
    }

    bool is_staged;
    LayerShape tile{too_large, too_large, too_large, 1, 1, 1, 1};
    std::byte* weights;
    std::byte* bias;
    std::byte* folding;
    std::byte* repeated;
    std::byte* staged;
    std::byte* sums;
};

/// The input of a tile as the loops take it, at the tile's first channel.
inline LayerArray stage_depthwise(const LayerPlan& plan, const PlainConvolution& job, const DepthwiseScratch& scratch,
                                  const LayerBox& tile) {
    const Index multiplier = plan.outputs_of_group();
    const Index size = plan.loops.products->element_size;
    const LayerBox read =
        read_by(job.slides, tile).with(0, tile.start[0] / multiplier, divide_rounding_up(tile.end[0], multiplier));
    LayerArray input = job.input;
    if (read.empty() || !scratch.is_staged) {
        input.first += read.empty() ? 0 : 4 * tile.start[0];
        return input;
    }
    const Index channels = read.extent(0) * multiplier;
    PitchedRows pixels{input.at(read.start), input.strides[1]};
    Index row_step = input.strides[2];
    if (multiplier > 1) {
        LayerArray to{plan.has_codes() ? scratch.repeated : scratch.staged,
                      size,
                      size,
                      4,
                      {multiplier, read.extent(0), read.extent(1), read.extent(2), 1, 1, 1}};
        lay_out(to, to.extents);
        copy_box(*plan.loops.copies, to, {pixels.first, size, size, 4, to.extents, {0, size, pixels.pitch, row_step}},
                 to.box(), false);
        pixels = {to.first, to.strides[2]};
        row_step = to.strides[3];
    }
    LayerArray staged{.element_size = 4, .strides = {4, 4 * channels, 4 * channels * read.extent(1)}};
    const Index joined = pixels.pitch == channels ? read.extent(1) : 1;
    for (Index y = 0; y < read.extent(2) && plan.has_codes(); ++y) {
        plan.loops.depthwise->widen({scratch.staged + y * staged.strides[2], staged.strides[1]},
                                    pixels.from(0, y * row_step), channels * joined, read.extent(1) / joined,
                                    plan.input_codes);
    }
    staged.first =
        scratch.staged -
        offset_at({read.start[0] * multiplier - tile.start[0], read.start[1], read.start[2]}, staged.strides);
    return staged;
}

inline void run_depthwise(const LayerPlan& plan, const PlainConvolution& job, const DepthwiseScratch& scratch) {
    const Index outputs = plan.filters[output_axis];
    const Index fold = depthwise_fold(plan);
    PitchedRows weights{const_cast<std::byte*>(job.packed), depthwise_pitch(plan)};
    Index weight_row_step = weights.pitch * job.filters.extents[1];
    if (job.packed == nullptr && !plan.has_codes() && fold == 1 && job.filters.strides[output_axis] == 4) {
        weights = {job.filters.first, job.filters.strides[1]};
        weight_row_step = job.filters.strides[2];
    } else if (job.packed == nullptr) {
        pack_depthwise(plan, job.filters, weights.first = scratch.weights);
    }
    const bool repeats_bias = fold > 1 && job.bias != nullptr;
    for (Index k = 0; k < fold && repeats_bias; ++k) {
        std::copy_n(job.bias, 4 * outputs, scratch.bias + 4 * outputs * k);
    }
    const std::byte* const bias = repeats_bias ? scratch.bias : job.bias;
    const bool needs_ending = plan.ending.requantizes() || plan.has_residual || job.large_bias != nullptr;
    for_each_part(job.box, scratch.tile, [&](const LayerBox& tile) {
        const LayerArray input = stage_depthwise(plan, job, scratch, tile);
        const ChannelPass pass{plan.loops.depthwise->weighted, plan.loops.copies, job.slides,
                               fold > 1 && tile.extent(0) == outputs ? fold : 0, scratch.folding};
        ChannelRow model;
        model.x = job.slides[0];
        model.bytes = 4 * tile.extent(0);
        model.weights = weights.from(0, 4 * tile.start[0]);
        model.weight_row_step = weight_row_step;
        model.bias = bias == nullptr ? bias : bias + 4 * tile.start[0];
        model.gives_integers = plan.has_codes();
        model.clamp = needs_ending ? Clamp() : plan.ending.clamp;
        for (LayerShape at = tile.start; at[2] < tile.end[2]; ++at[2]) {
            model.to = needs_ending ? PitchedRows{scratch.sums, model.bytes}
                                    : PitchedRows{job.output.at(at), job.output.strides[1]};
            pass.run(pass.placed(model, input, tile, at[2]));
            if (needs_ending) {
                job.end(plan, model.to, at, tile.extent(0), tile.extent(1));
            }
        }
    });
}

} // namespace weft::detail
