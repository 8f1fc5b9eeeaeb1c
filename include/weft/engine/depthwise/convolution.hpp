#pragma once

#include <weft/engine/depthwise/weights.hpp>

// A convolution whose filters have one channel each, a tile at a time. Its loops take an input channel for each output
// channel, so with a multiplier the input is first repeated. Codes are then staged as words, for each output row, with
// their padding.
namespace weft::detail {

struct DepthwiseScratch {
    /// The sums of a tile's row, which stay in the first-level cache with their input.
    static constexpr Index most_sums = 3072;
    /// So many pixels are that on every instruction set.
    static constexpr Index whole_blocks = 28;

    DepthwiseScratch(const LayerPlan& plan, Arena& arena) {
        const auto& [across, down] = plan.slides;
        const Index multiplier = plan.outputs_of_group();
        if (plan.has_codes() || multiplier > 1 || plan.has_residual) {
            const Index fitting = most_sums / std::max<Index>(plan.output[1] * std::min<Index>(across.stride, 2), 1);
            tile[0] = std::clamp<Index>(plan.filters[output_axis], 1, std::max<Index>(fitting & -64, 64));
            tile[1] = std::max<Index>(most_sums / tile[0], whole_blocks);
            tile[1] = tile[1] < plan.output[1] ? tile[1] - tile[1] % whole_blocks : std::max<Index>(plan.output[1], 1);
            tile[2] = multiplier > 1 ? std::max<Index>(8 / down.stride, 1) : too_large;
        }
        const auto read_of = [](const Slide& slide, Index outputs) {
            return std::min(slide.input, (outputs - 1) * slide.stride + slide.reach());
        };
        const Index row_bytes = plan.has_codes() || depthwise_fold(plan) > 1 ? depthwise_pitch(plan) : 0;
        weights = arena.take(plan.is_packed ? 0 : depthwise_bytes(plan, plan.filters));
        bias = arena.take(row_bytes);
        excess = arena.take(row_bytes);
        folding = arena.take(folding_bytes);
        repeated = arena.take(
            multiplier > 1 ? element_count(Shape<4>{plan.loops.products->element_size, tile[0] + 2 * (multiplier - 1),
                                                    read_of(across, tile[1]), read_of(down, tile[2])})
                           : 0);
        const Index staged =
            plan.has_codes() ? std::min(across.size * tile[1], (tile[1] - 1) * across.stride + across.reach()) * tile[0]
                             : 0;
        words = arena.take(
            saturating_product(word_rows(plan, down.size), plan.has_codes() ? std::max(4 * staged, row_bytes) : 0));
        sums = arena.take(tile[0] == too_large ? 0 : 4 * (tile[0] * tile[1] + 64));
    }

    TensorExtents tile{too_large, too_large, too_large, 1, 1, 1, 1};
    std::byte* weights;
    std::byte* bias;
    std::byte* excess;
    std::byte* folding;
    std::byte* repeated;
    std::byte* words;
    std::byte* sums;
};

class DepthwiseConvolution {
public:
    DepthwiseConvolution(const LayerPlan& plan, const PlainConvolution& job, const DepthwiseScratch& scratch)
        : plan_(plan), loops_(*plan.loops.depthwise), job_(job), scratch_(scratch), fold_(depthwise_fold(plan)),
          weights_{const_cast<std::byte*>(job.packed), depthwise_pitch(plan)},
          weight_row_step_(weights_.pitch * job.filters.extents[1]), bias_(job.bias) {
        if (job.packed == nullptr && !plan.has_codes() && has_dense_taps(plan, job.filters)) {
            weights_ = {job.filters.first, job.filters.strides[1]};
            weight_row_step_ = job.filters.strides[2];
        } else if (job.packed == nullptr) {
            pack_depthwise(plan, job.filters, weights_.first = scratch.weights);
        }
        const Index bytes = 4 * plan.filters[output_axis];
        for (Index k = 0; fold_ > 1 && job.bias != nullptr && k < fold_; ++k) {
            bias_ = scratch.bias;
            std::copy_n(job.bias, bytes, scratch.bias + bytes * k);
        }
        if (plan.has_codes() && plan.input_zero() != 0) {
            find_excess();
        }
    }

    void run() const {
        for_each_part(job_.box, scratch_.tile, [&](const TensorBox& tile) { run_tile(tile); });
    }

private:
    /// The columns that are staged: `count` runs of them, a dilation apart.
    struct Columns {
        Index count;
        Index length;
        Index step;
    };

    /// The sums of a window that is all padding.
    void find_excess() {
        const Index channels = plan_.filters[output_axis] * fold_;
        ChannelRow row = with_weights({}, 0);
        row.bias = nullptr;
        row.from = scratch_.words;
        row.height = word_rows(plan_, job_.slides[1].size);
        row.bytes = row.row_step = 4 * channels;
        row.x = {job_.slides[0].size, job_.slides[0].size};
        row.outputs = {0, 1};
        row.to = {scratch_.excess, 0};
        for (Index k = 0; k < row.height; ++k) {
            loops_.interleave(padding_of(k, {scratch_.words + k * row.row_step, 0}, channels, 1));
        }
        loops_.weighted.back().run(row);
        excess_ = scratch_.excess;
    }

    ChannelRow with_weights(ChannelRow row, Index channel) const {
        row.weights = weights_.from(0, 4 * channel);
        row.weight_row_step = weight_row_step_;
        row.bias = bias_ == nullptr ? bias_ : bias_ + 4 * channel;
        row.excess = excess_ == nullptr ? excess_ : excess_ + 4 * channel;
        row.weight_zero = plan_.kept(plan_.weight_zero());
        return row;
    }

    void run_tile(const TensorBox& tile) const {
        const TensorArray input = input_of(tile);
        const std::byte* const image = image_of(input, tile);
        const bool needs_ending = plan_.ending.requantizes() || plan_.has_residual || job_.large_bias != nullptr;
        const Columns columns = columns_of(tile);
        ChannelRow row = with_weights(
            plan_.has_codes() ? row_over_words(tile, columns) : row_over(input, job_.slides, tile), tile.start[0]);
        row.clamp = needs_ending ? Clamp() : plan_.ending.clamp;
        const std::byte* const weights = row.weights.first;
        const ChannelPass pass(loops_.weighted, row.x, *plan_.loops.copies,
                               fold_ > 1 && tile.extent(0) == plan_.filters[output_axis] ? fold_ : 0, scratch_.folding);
        const PitchedRows results{job_.output.at(tile.start), job_.output.strides[2]};
        for (TensorExtents at = tile.start; at[2] < tile.end[2]; ++at[2]) {
            if (plan_.has_codes()) {
                stage_words(input, image, tile, columns, at[2]);
            } else {
                const Index top = place_row(row, image, input.strides[2], job_.slides[1], at[2]);
                row.weights.first = const_cast<std::byte*>(weights) + top * weight_row_step_;
            }
            row.to = needs_ending ? PitchedRows{scratch_.sums, row.bytes}
                                  : PitchedRows{results.at(at[2] - tile.start[2]), job_.output.strides[1]};
            pass.run(row);
            if (needs_ending) {
                job_.end(plan_, row.to, at, tile.extent(0), tile.extent(1));
            }
        }
    }

    /// With a channel for each of the tile's, and at the first.
    TensorArray input_of(const TensorBox& tile) const {
        const Index multiplier = plan_.outputs_of_group();
        const Index size = plan_.loops.products->element_size;
        const TensorBox read =
            read_by(job_.slides, tile).with(0, tile.start[0] / multiplier, divide_rounding_up(tile.end[0], multiplier));
        TensorArray input = job_.input;
        if (read.empty() || multiplier == 1) {
            input.first += read.empty() ? 0 : size * tile.start[0];
            return input;
        }
        TensorArray to{
            scratch_.repeated, size, size, 4, {multiplier, read.extent(0), read.extent(1), read.extent(2), 1, 1, 1}};
        lay_out(to, to.extents);
        copy_box(*plan_.loops.copies, to,
                 {input.at(read.start), size, size, 4, to.extents, {0, size, input.strides[1], input.strides[2]}},
                 to.box(), false);
        input.strides = {size, to.strides[2], to.strides[3]};
        input.first = to.first - offset_at({read.start[0] * multiplier - tile.start[0], read.start[1], read.start[2]},
                                           input.strides);
        return input;
    }

    /// All that the windows span, or if that is more, each tap's own.
    Columns columns_of(const TensorBox& tile) const {
        const Slide& x = job_.slides[0];
        const Index span = (tile.extent(1) - 1) * x.stride + x.reach();
        return x.size > 0 && span <= x.size * tile.extent(1) ? Columns{1, span, 1}
                                                             : Columns{x.size, tile.extent(1), x.stride};
    }

    ChannelRow row_over_words(const TensorBox& tile, const Columns& columns) const {
        const Slide& x = job_.slides[0];
        ChannelRow row;
        row.x = {columns.count * columns.length, x.size, x.stride / columns.step,
                 columns.count == 1 ? x.dilation : columns.length};
        row.from = scratch_.words;
        row.height = word_rows(plan_, job_.slides[1].size);
        row.pixel_step = row.bytes = 4 * tile.extent(0);
        row.tap_step = row.x.dilation * row.pixel_step;
        row.row_step = row.x.input * row.pixel_step;
        row.outputs = {0, tile.extent(1)};
        return row;
    }

    /// For a row of words. Past the window's last row they hold what the loops take for 0.
    WordPacking padding_of(Index word_row, PitchedRows to, Index channels, Index pixels) const {
        WordPacking rows{to, {}, 0, {}, channels, pixels, plan_.input_flip()};
        const Index real = job_.slides[1].size - word_row * plan_.loops.products->values_in_word;
        for (std::size_t k = 0; k < rows.filler.size(); ++k) {
            rows.filler[k] = std::cmp_less(k, real) ? static_cast<std::uint8_t>(plan_.input_codes.zero) : rows.flip;
        }
        return rows;
    }

    void stage_words(const TensorArray& input, const std::byte* image, const TensorBox& tile, const Columns& columns,
                     Index y) const {
        const auto& [across, down] = job_.slides;
        const Index in_word = plan_.loops.products->values_in_word;
        const Index channels = tile.extent(0);
        const Interval rows_inside = down.taps_inside(y);
        PitchedRows to{scratch_.words, 4 * channels};
        for (Index top = 0, word_row = 0; top < down.size; top += in_word, ++word_row) {
            for (Index run = 0; run < columns.count; ++run, to = to.from(columns.length)) {
                const Index first = across.first(tile.start[1]) + run * across.dilation;
                const Interval inside = Slide{across.input, columns.length, 1, columns.step}.taps_inside(first);
                // The padding at the sides stays from row to row.
                if (y == tile.start[2] && inside.size() < columns.length) {
                    loops_.interleave(padding_of(word_row, to, channels * columns.length, 1));
                }
                if (inside.size() == 0) {
                    continue;
                }
                const Index joined = columns.step * input.strides[1] == channels ? inside.size() : 1;
                WordPacking rows =
                    padding_of(word_row, to.from(inside.start), channels * joined, joined > 1 ? 1 : inside.size());
                rows.from_pitch = columns.step * input.strides[1];
                for (Index tap = std::max(top, rows_inside.start); tap < std::min(top + in_word, rows_inside.end);
                     ++tap) {
                    rows.from[static_cast<std::size_t>(tap - top)] =
                        image + (first + inside.start * columns.step) * input.strides[1] +
                        (down.first(y) + tap * down.dilation) * input.strides[2];
                }
                loops_.interleave(rows);
            }
        }
    }

    const LayerPlan& plan_;
    const DepthwiseLoops& loops_;
    const PlainConvolution& job_;
    const DepthwiseScratch& scratch_;
    Index fold_;
    PitchedRows weights_;
    Index weight_row_step_;
    const std::byte* bias_;
    const std::byte* excess_ = nullptr;
};

} // namespace weft::detail
