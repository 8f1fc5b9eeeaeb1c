#pragma once

#include <weft/engine/product/chunk_weights.hpp>
#include <weft/engine/product/strips.hpp>

// A convolution as a matrix product. A block of panels stays in the second-level cache, and a tile's rows in the first,
// while they meet each panel.
namespace weft::detail {

class Multiplication {
public:
    Multiplication(const LayerPlan& plan, const PlainConvolution& job, const ProductScratch& scratch)
        : plan_(plan), loops_(*plan.loops.products), job_(job), scratch_(scratch), pixels_(job),
          weights_(plan, job, scratch, pixels_.count), weight_zero_(plan.weight_zero()),
          has_wide_sums_(plan.has_wide_sums()) {}

    void run() {
        const Index group_size =
            job_.packed == nullptr || plan_.groups == 1 ? 0 : group_bytes(plan_, job_.filters.extents);
        const Index height =
            plan_.depth() <= chunk_words * loops_.values_in_word ? pixels_.count : ProductScratch::tallest_block;
        const Index columns = weights_.block_width();
        for_each_block(plan_, interval_of(job_.box, 0), columns, job_.packed != nullptr, [&](const ColumnBlock& block) {
            block_ = block;
            for (Index first = 0; first < pixels_.count; first += height) {
                Index offset = block.group * group_size;
                for_each_chunk(plan_, job_.filters.extents, [&](const TapBox& taps, bool is_last) {
                    enter_chunk(taps, is_last, offset);
                    run_rows({first, std::min(first + height, pixels_.count)});
                    offset += is_last ? 0 : packed_chunk_bytes(plan_, values_, plan_.outputs_of_group());
                });
            }
        });
    }

private:
    /// The rows of weights that are read side by side, where each is read only once.
    static constexpr Index streams = 32;

    void enter_chunk(const TapBox& taps, bool is_last, Index packed_offset) {
        taps_ = taps;
        values_ = taps.count();
        is_first_ = taps.start == Shape<3>{};
        is_last_ = is_last;
        weights_.enter(block_, taps, packed_offset);
    }

    void run_rows(Interval rows) const {
        const RowStrips strips(plan_, job_, scratch_, pixels_, taps_, block_.group * job_.filters.extents[0]);
        for (Index first = rows.start; first < rows.end;) {
            const TensorExtents at = pixels_.coordinates(first, block_.first + block_.skipped);
            const RowStrip strip = strips.next(first, at, rows.end - first);
            run_strip(strip, at, first - rows.start);
            first += strip.count;
        }
    }

    /// The way of a strip's sums, from its first row.
    struct Route {
        /// The tiles add the first to them, and store them in the second, unless they are yet to be ended.
        PitchedRows addend;
        PitchedRows to;
        PitchedRows residual;
        /// Of the chunks so far.
        PitchedRows totals;
        bool needs_ending;
        const Clamp* clamp;
    };

    /// `at` is where the strip's results go, and `number` its first row among those that have totals.
    Route route_of(const TensorExtents& at, Index number, Index pitch) const {
        const Ending& ending = plan_.ending;
        const PitchedRows output{job_.output.at(at), pixels_.output_pitch()};
        const PitchedRows residual{plan_.has_residual ? job_.residual.at(at) : nullptr, pixels_.residual_pitch()};
        const PitchedRows totals = is_first_ && is_last_
                                       ? PitchedRows()
                                       : PitchedRows{scratch_.totals, has_wide_sums_ ? 2 * pitch : pitch}.from(number);
        const PitchedRows earlier = is_first_ || has_wide_sums_ ? PitchedRows() : totals;
        if (!is_last_ && !has_wide_sums_) {
            return {earlier, totals, {}, {}, false, nullptr};
        }
        // The tiles end the plainest layers themselves.
        if (block_.skipped == 0 && (block_.width & (loops_.lanes - 1)) == 0 && !ending.requantizes() &&
            !has_wide_sums_ && job_.large_bias == nullptr && ending.alpha == 1 &&
            (!plan_.has_residual || (ending.beta == 1 && is_first_))) {
            return {
                is_first_ ? residual : earlier, output, {}, {}, false, ending.clamp.is_set() ? &ending.clamp : nullptr};
        }
        return {earlier, output, residual, totals, true, nullptr};
    }

    void run_strip(const RowStrip& strip, const TensorExtents& at, Index number) const {
        const PitchedRows sums{scratch_.sums, ProductScratch::pitch_for(4 * round_up(block_.width, loops_.lanes))};
        const Route route = route_of(at, number, sums.pitch);
        TileCall call{.depth = (plan_.has_codes() ? panel_rows(plan_, values_) - 1 : values_) / strip.runs,
                      .start = {weights_.start(), 0},
                      .clamp = route.clamp,
                      .row_step = loops_.tile_height(),
                      .runs = strip.runs,
                      .run_step = strip.run_step};
        if (!plan_.has_codes() && plan_.outputs_of_group() == 1 && weights_.reading() != WeightReading::crosswise &&
            values_ >= 32) {
            start_with_column(call, strip.rows, strip.count);
        }
        const PitchedRows start = call.start;
        // Sums that are to be ended stay in the first-level cache.
        const Index fitting = ProductScratch::first_level_bytes / 2 / (route.needs_ending ? sums.pitch : 256);
        const Index tallest =
            ProductScratch::whole_tiles(loops_, weights_.reading() < WeightReading::streamed ? fitting : 0);
        for (Index row = 0, height = 0; row < strip.count; row += height) {
            height = std::min(tallest, strip.count - row);
            call.count = std::max<Index>(height / loops_.tile_height(), 1);
            const Index tile_height = std::min(height, loops_.tile_height());
            height = call.count * tile_height;
            call.rows = strip.rows.from(row);
            call.start = start.from(row);
            call.row_terms = plan_.has_codes() && weight_zero_ != 0 ? scratch_.row_terms + row : nullptr;
            call.addend = route.addend.from(row);
            call.to = route.needs_ending ? sums : route.to.from(row);
            switch (weights_.reading()) {
            case WeightReading::streamed: run_streams(call, tile_height, sums); break;
            case WeightReading::crosswise: run_crosswise(call, tile_height, sums); break;
            default: run_tiles(call, tile_height);
            }
            const EndingRows rows{sums.from(0, 4 * block_.skipped), route.to.from(row),
                                  route.residual.from(row),         at[0],
                                  block_.width - block_.skipped,    height};
            if (has_wide_sums_) {
                end_wide_sums(rows, route.totals.from(row));
            } else if (route.needs_ending) {
                job_.end(plan_, rows);
            }
        }
    }

    /// Adds a chunk's sums to totals of 64 bits, and after the last ends those, saturated. That is one addition for
    /// thousands of products.
    void end_wide_sums(const EndingRows& rows, PitchedRows totals) const {
        for (Index row = 0; row < rows.height; ++row) {
            auto* const sums = reinterpret_cast<std::int32_t*>(rows.sums.at(row));
            auto* const kept = reinterpret_cast<Index*>(totals.at(row));
            for (Index x = 0; x < rows.width; ++x) {
                const Index bias = job_.large_bias == nullptr ? 0 : job_.large_bias[rows.column + x];
                const Index total = (is_first_ ? bias : kept[x]) + sums[x];
                if (is_last_) {
                    sums[x] = static_cast<std::int32_t>(std::clamp<Index>(total, INT32_MIN, INT32_MAX));
                } else {
                    kept[x] = total;
                }
            }
        }
        if (is_last_) {
            loops_.end(plan_.ending, rows);
        }
    }

    /// Writes what the block's sums start from, and zeros as far as `bytes`.
    void start_row(std::byte* sums, Index bytes) const {
        std::fill_n(sums, bytes, std::byte{0});
        std::copy_n(weights_.start(), weights_.start() == nullptr ? 0 : 4 * block_.width, sums);
    }

    /// Makes the sums of a single column, which leaves the tiles only to end them.
    void start_with_column(TileCall& call, PitchedRows strip, Index count) const {
        call.start = {scratch_.column, 64};
        call.depth = 0;
        std::array<std::byte, 64> first;
        start_row(first.data(), std::ssize(first));
        for (Index row = 0; row < count; ++row) {
            std::memcpy(call.start.at(row), first.data(), first.size());
        }
        loops_.add_dot_products({call.start, strip, weights_.panels()[0].words, values_, count});
    }

    void run_crosswise(TileCall call, Index height, PitchedRows sums) const {
        const Filters& filters = job_.filters;
        const PitchedRows weights{filters.first + 4 * taps_.start[0], filters.strides[output_axis]};
        for (Index row = 0; row < height; ++row) {
            start_row(sums.at(row), sums.pitch);
            loops_.add_dot_products(
                {{sums.at(row), 4}, weights.from(block_.first), {call.rows.at(row), 4}, values_, block_.width});
        }
        call.start = sums;
        call.depth = 0;
        run_tiles(call, height);
    }

    void run_tiles(const TileCall& call, Index height) const {
        loops_.tiles[static_cast<std::size_t>(height - 1)](call, weights_.panels());
    }

    /// Goes along a few rows of weights at a time. The chains pass through memory, and so have the same bits.
    void run_streams(TileCall last, Index height, PitchedRows sums) const {
        for (; last.depth > streams; last.depth -= streams) {
            run_stream({.rows = last.rows, .depth = streams, .first = last.first, .start = last.start, .to = sums},
                       height);
            last.rows.first += 4 * streams;
            last.first += streams;
            last.start = sums;
        }
        run_stream(last, height);
    }

    void run_stream(TileCall call, Index height) const {
        if (!weights_.packs_late()) {
            run_tiles(call, height);
            return;
        }
        const TileLoop tiles = loops_.tiles[static_cast<std::size_t>(height - 1)];
        const std::span<const Panel> panels = weights_.panels();
        tiles(call, panels.first(panels.size() - 1));
        loops_.pack_columns({panels.last(1), panels[0].words.from(std::exchange(call.first, 0)), call.depth, 0, false});
        tiles(call, panels.last(1));
    }

    const LayerPlan& plan_;
    const ProductLoops& loops_;
    const PlainConvolution& job_;
    const ProductScratch& scratch_;
    PixelRows pixels_;
    ChunkWeights weights_;
    std::int32_t weight_zero_;
    bool has_wide_sums_;

    ColumnBlock block_{};
    TapBox taps_;
    Index values_ = 0;
    bool is_first_ = true;
    bool is_last_ = true;
};

} // namespace weft::detail
