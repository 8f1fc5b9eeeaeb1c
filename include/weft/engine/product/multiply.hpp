#pragma once

#include <weft/engine/product/strips.hpp>

// A convolution as a matrix product. A block of panels stays in the second-level cache, and a tile's rows in the first,
// while they meet each panel.
namespace weft::detail {

class Multiplication {
public:
    Multiplication(const LayerPlan& plan, const PlainConvolution& job, const ProductScratch& scratch)
        : plan_(plan), loops_(*plan.loops.products), job_(job), scratch_(scratch), pixels_(job),
          row_zero_(plan.kept(plan.input_zero())), weight_zero_(plan.weight_zero()),
          has_wide_sums_(plan.has_wide_sums()) {
        const Filters& filters = job.filters;
        if (job.packed != nullptr || plan.has_codes() || filters.extents[0] == 0) {
            return;
        }
        if (!has_dense_columns(plan, filters)) {
            const bool has_dense_sums = filters.extents[1] * filters.extents[2] == 1 && filters.strides[0] == 4;
            reading_ = has_dense_sums && pixels_.count <= 3 ? Reading::crosswise : Reading::packed;
        } else if (pixels_.count <= ProductScratch::few_rows) {
            reading_ = Reading::streamed;
        } else if (filters.extents[0] * magnitude_of(filters.strides[0]) <= ProductScratch::first_level_bytes) {
            reading_ = Reading::direct;
        }
    }

    void run() {
        const Index group_size =
            job_.packed == nullptr || plan_.groups == 1 ? 0 : group_bytes(plan_, job_.filters.extents);
        const Index height =
            plan_.depth() <= chunk_words * loops_.values_in_word ? pixels_.count : ProductScratch::tallest_block;
        for_each_block(plan_, interval_of(job_.box, 0), reading_ == Reading::streamed ? widest_block : scratch_.columns,
                       job_.packed != nullptr, [&](const ColumnBlock& block) {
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
    /// Weights that are few, or that few rows meet, are read where they lie: by the tiles, by those a few rows at a
    /// time, or by dot products.
    enum class Reading { packed, direct, streamed, crosswise };

    /// The rows of weights that are read side by side, where each is read only once.
    static constexpr Index streams = 32;

    void enter_chunk(const TapBox& taps, bool is_last, Index packed_offset) {
        taps_ = taps;
        values_ = taps.count();
        is_first_ = taps.start == Shape<3>{};
        is_last_ = is_last;
        if (job_.packed != nullptr) {
            panels_ = list_panels(list_, plan_, job_.packed + packed_offset, values_, block_.in_group, block_.width,
                                  plan_.outputs_of_group());
        } else {
            pack_panels();
        }
        const std::byte* const bias = is_first_ && job_.bias != nullptr ? job_.bias + 4 * block_.first : nullptr;
        const bool has_totals = plan_.has_codes() && row_zero_ != 0;
        start_ = bias != nullptr || has_totals ? scratch_.start : nullptr;
        if (start_ != nullptr) {
            std::fill_n(start_, 4 * round_up(block_.width, loops_.lanes), std::byte{0});
            std::copy_n(bias, bias == nullptr ? 0 : 4 * block_.width, start_);
        }
        for (const Panel& panel : has_totals ? panels_ : std::span<Panel>()) {
            // Any term may wrap, though their sum cannot.
            const auto* const totals =
                reinterpret_cast<const std::uint32_t*>(panel.words.at(panel_rows(plan_, values_) - 1));
            auto* const start = reinterpret_cast<std::uint32_t*>(start_) + panel.column;
            const auto [factor, of_zeros] =
                std::pair(static_cast<std::uint32_t>(row_zero_), static_cast<std::uint32_t>(values_ * weight_zero_));
            for (Index x = 0; x < panel.width; ++x) {
                start[x] -= factor * (totals[x] - of_zeros);
            }
        }
    }

    void pack_panels() {
        const bool weights_stay = reading_ != Reading::packed;
        panels_ = list_panels(list_, plan_, scratch_.panels, weights_stay ? 0 : values_, 0, block_.width, block_.width);
        std::span<Panel> to_pack = panels_.first(reading_ == Reading::crosswise ? 0 : panels_.size());
        // A last panel that ends within a register is packed all the same.
        for (; weights_stay && !to_pack.empty() && (to_pack[0].width & (loops_.lanes - 1)) == 0;
             to_pack = to_pack.subspan(1)) {
            const Filters& filters = job_.filters;
            to_pack[0].words = {filters.first + taps_.start[0] * filters.strides[0] +
                                    4 * (block_.first + to_pack[0].column),
                                filters.strides[0]};
        }
        if (!to_pack.empty() && !packs_late()) {
            pack_chunk(plan_, job_.filters, taps_, block_.first, to_pack, row_zero_ != 0, scratch_.loose);
        }
    }

    void run_rows(Interval rows) const {
        const RowStrips strips(plan_, job_, scratch_, pixels_, taps_, block_.group * job_.filters.extents[0]);
        for (Index first = rows.start; first < rows.end;) {
            const LayerShape at = pixels_.coordinates(first, block_.first + block_.skipped);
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
    Route route_of(const LayerShape& at, Index number, Index pitch) const {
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

    void run_strip(const RowStrip& strip, const LayerShape& at, Index number) const {
        const PitchedRows sums{scratch_.sums, ProductScratch::pitch_for(4 * round_up(block_.width, loops_.lanes))};
        const Route route = route_of(at, number, sums.pitch);
        TileCall call{.depth = (plan_.has_codes() ? panel_rows(plan_, values_) - 1 : values_) / strip.runs,
                      .start = {start_, 0},
                      .clamp = route.clamp,
                      .row_step = loops_.tile_height(),
                      .runs = strip.runs,
                      .run_step = strip.run_step};
        if (!plan_.has_codes() && plan_.outputs_of_group() == 1 && reading_ != Reading::crosswise && values_ >= 32) {
            start_with_column(call, strip.rows, strip.count);
        }
        const PitchedRows start = call.start;
        // Sums that are to be ended stay in the first-level cache.
        const Index fitting = ProductScratch::first_level_bytes / 2 / (route.needs_ending ? sums.pitch : 256);
        const Index tallest = ProductScratch::whole_tiles(loops_, reading_ < Reading::streamed ? fitting : 0);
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
            switch (reading_) {
            case Reading::streamed: run_streams(call, tile_height, sums); break;
            case Reading::crosswise: run_crosswise(call, tile_height, sums); break;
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
            auto* const kept = reinterpret_cast<Index*>(totals.from(row).first);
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

    /// Makes the sums of a single column, which leaves the tiles only to end them.
    void start_with_column(TileCall& call, PitchedRows strip, Index count) const {
        call.start = {scratch_.column, 64};
        call.depth = 0;
        for (Index row = 0; row < count; ++row) {
            std::fill_n(call.start.at(row), 64, std::byte{0});
            std::copy_n(start_, start_ == nullptr ? 0 : 4, call.start.at(row));
        }
        loops_.add_dot_products({call.start, strip, panels_[0].words, values_, count});
    }

    void run_crosswise(TileCall call, Index height, PitchedRows sums) const {
        const Filters& filters = job_.filters;
        const PitchedRows weights{filters.first + 4 * taps_.start[0], filters.strides[output_axis]};
        for (Index row = 0; row < height; ++row) {
            std::fill_n(sums.at(row), sums.pitch, std::byte{0});
            std::copy_n(start_, start_ == nullptr ? 0 : 4 * block_.width, sums.at(row));
            loops_.add_dot_products(
                {{sums.at(row), 4}, weights.from(block_.first), {call.rows.at(row), 4}, values_, block_.width});
        }
        call.start = sums;
        call.depth = 0;
        run_tiles(call, height);
    }

    void run_tiles(const TileCall& call, Index height) const {
        loops_.tiles[static_cast<std::size_t>(height - 1)](call, panels_);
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
        if (!packs_late()) {
            run_tiles(call, height);
            return;
        }
        const TileLoop tiles = loops_.tiles[static_cast<std::size_t>(height - 1)];
        tiles(call, panels_.first(panels_.size() - 1));
        loops_.pack_columns(
            {panels_.last(1), panels_[0].words.from(std::exchange(call.first, 0)), call.depth, 0, false});
        tiles(call, panels_.last(1));
    }

    /// Whether the last panel is packed only once its neighbours have brought its rows into the cache.
    bool packs_late() const {
        return reading_ == Reading::streamed && panels_.size() > 1 && (block_.width & (loops_.lanes - 1)) != 0;
    }

    const LayerPlan& plan_;
    const ProductLoops& loops_;
    const PlainConvolution& job_;
    const ProductScratch& scratch_;
    PixelRows pixels_;
    Reading reading_ = Reading::packed;
    std::int32_t row_zero_;
    std::int32_t weight_zero_;
    bool has_wide_sums_;

    ColumnBlock block_{};
    TapBox taps_;
    Index values_ = 0;
    bool is_first_ = true;
    bool is_last_ = true;
    std::byte* start_ = nullptr;
    PanelList list_;
    std::span<Panel> panels_;
};

} // namespace weft::detail
