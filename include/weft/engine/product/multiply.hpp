#pragma once

#include <weft/engine/product/patches.hpp>
#include <weft/engine/product/pixels.hpp>
#include <weft/engine/product/weights.hpp>

// A convolution as a matrix product. A block of panels stays in the second-level cache, and a tile's rows in the first,
// while they meet each panel. Rows are read where they lie, or else gathered a strip at a time.
namespace weft::detail {

struct ProductScratch {
    /// The rows of a strip.
    static constexpr Index tallest_strip = 48;
    /// The rows whose totals are kept from chunk to chunk.
    static constexpr Index tallest_block = 240;
    /// With no more rows than this, packing floats costs more than it saves.
    static constexpr Index few_rows = 12;

    ProductScratch(const LayerPlan& plan, Arena& arena) {
        const ProductLoops& loops = *plan.loops.products;
        const Index values = std::min(plan.depth(), chunk_words * loops.values_in_word);
        const Index pixels = plan.pixels();
        columns = block_columns(plan, panel_rows(plan, values));
        const Index widest = std::min(round_up(plan.outputs_of_group(), loops.panel_width), widest_block);
        const Index strip = std::min(pixels, tallest_strip);
        panels = arena.take(packed_chunk_bytes(plan, plan.is_packed ? 0 : values, columns));
        loose = arena.take(plan.is_packed ? 0 : loose_bytes(plan));
        patches = arena.take(strip * pitch_for(values * loops.element_size));
        words = arena.take(plan.has_codes() ? strip * word_pitch(loops, values) : 0);
        row_terms = reinterpret_cast<std::int32_t*>(arena.take(4 * strip));
        start = arena.take(4 * widest);
        sums = arena.take((loops.tile_height() + 1) * pitch_for(4 * widest));
        totals = arena.take(values == plan.depth() ? 0
                                                   : std::max(std::min(pixels, tallest_block) * pitch_for(4 * columns),
                                                              few_rows * pitch_for(4 * widest)));
    }

    /// Whole cache lines, and an odd number, so that rows share no cache set.
    static constexpr Index pitch_for(Index bytes) { return ((bytes + 63) & -64) | 64; }
    static Index word_pitch(const ProductLoops& loops, Index values) {
        return pitch_for(((values + 63) & -64) * (loops.values_in_word == 4 ? 1 : 2));
    }

    /// Of a block.
    Index columns;
    std::byte* panels;
    std::byte* loose;
    std::byte* patches;
    std::byte* words;
    std::int32_t* row_terms;
    std::byte* start;
    std::byte* sums;
    std::byte* totals;
};

class Multiplication {
public:
    Multiplication(const LayerPlan& plan, const PlainConvolution& job, const ProductScratch& scratch)
        : plan_(plan), loops_(*plan.loops.products), job_(job), scratch_(scratch), pixels_(job) {
        const bool may_stay = job.packed == nullptr && !plan.has_codes() && job.filters.extents[0] > 0 &&
                              has_dense_columns(plan, job.filters);
        streams_weights_ = may_stay && pixels_.count <= ProductScratch::few_rows;
        weights_stay_ =
            streams_weights_ ||
            (may_stay && job.filters.extents[0] * magnitude_of(job.filters.strides[0]) <= first_level_bytes);
        row_zero_ = plan.input_codes.zero + plan.input_codes.flip() - (loops_.has_signed_rows ? 128 : 0);
        weight_zero_ = plan.weight_codes.zero + plan.weight_codes.flip() - 128;
    }

    void run() {
        const Index group_size =
            job_.packed == nullptr || plan_.groups == 1 ? 0 : group_bytes(plan_, job_.filters.extents);
        const Index height =
            plan_.depth() <= chunk_words * loops_.values_in_word ? pixels_.count : ProductScratch::tallest_block;
        for_each_block(plan_, interval_of(job_.box, 0), streams_weights_ ? widest_block : scratch_.columns,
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
    /// What may be sure to stay in the first-level cache.
    static constexpr Index first_level_bytes = 16384;
    /// The rows of weights that are read side by side, where each is read only once.
    static constexpr Index streams = 16;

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
        panels_ =
            list_panels(list_, plan_, scratch_.panels, weights_stay_ ? 0 : values_, 0, block_.width, block_.width);
        std::span<Panel> to_pack = panels_;
        // A last panel that ends within a register is packed all the same.
        for (; weights_stay_ && !to_pack.empty() && (to_pack[0].width & (loops_.lanes - 1)) == 0;
             to_pack = to_pack.subspan(1)) {
            const Filters& filters = job_.filters;
            to_pack[0].words = {filters.first + taps_.start[0] * filters.strides[0] +
                                    4 * (block_.first + to_pack[0].column),
                                filters.strides[0]};
        }
        if (!to_pack.empty()) {
            pack_chunk(plan_, job_.filters, taps_, block_.first, to_pack, row_zero_ != 0, scratch_.loose);
        }
    }

    void run_rows(Interval rows) const {
        const bool is_dense = pixels_.is_pointwise && (job_.input.strides[0] == loops_.element_size || values_ == 1);
        const bool are_words = !plan_.has_codes() ||
                               (loops_.values_in_word == 4 && values_ % 4 == 0 && row_flip() == 0 && weight_zero_ == 0);
        // A transpose wants many rows at once, and any other copy a strip that stays in the first-level cache.
        const Index tiles = first_level_bytes / std::max<Index>(4 * depth() * loops_.tile_height(), 1);
        Index tallest = pixels_.is_pointwise && !is_dense
                            ? ProductScratch::tallest_strip
                            : std::min(std::max<Index>(tiles, 1) * loops_.tile_height(), ProductScratch::tallest_strip);
        tallest = is_dense && are_words ? pixels_.count : tallest;
        for (Index first = rows.start, count = 0; first < rows.end; first += count) {
            count = std::min({tallest, rows.end - first, pixels_.evenly_spaced(first)});
            LayerShape at = pixels_.coordinates(first, block_.group * job_.filters.extents[0] + taps_.start[0]);
            PitchedRows strip = is_dense ? pixels_.inputs(at) : gather(first, at, count);
            if (!are_words) {
                const PitchedRows words{scratch_.words, ProductScratch::word_pitch(loops_, values_)};
                loops_.pack_rows({words, std::exchange(strip, words), values_, count, row_flip(), -weight_zero_,
                                  scratch_.row_terms});
            }
            at[0] = block_.first + block_.skipped;
            run_strip(strip, at, first - rows.start, count);
        }
    }

    Index depth() const { return plan_.has_codes() ? panel_rows(plan_, values_) - 1 : values_; }
    std::uint8_t row_flip() const { return plan_.input_codes.is_signed == loops_.has_signed_rows ? 0 : 128; }

    PitchedRows gather(Index first, const LayerShape& at, Index count) const {
        const Index size = loops_.element_size;
        const PitchedRows to{scratch_.patches, ProductScratch::pitch_for(values_ * size)};
        if (pixels_.is_pointwise) {
            const PitchedRows from = pixels_.inputs(at);
            plan_.loops.copies->block_copy(size)(
                {{to.first, size, to.pitch}, {from.first, job_.input.strides[0], from.pitch}, size, values_, count});
            return to;
        }
        const Patches patches(job_.input, job_.slides, *plan_.loops.copies,
                              static_cast<std::uint32_t>(plan_.input_codes.zero));
        const Shape<3> steps{size, size * taps_.extent(0), size * taps_.extent(0) * taps_.extent(1)};
        for (Index done = 0, pixels = 0; done < count && values_ > 0; done += pixels) {
            const LayerShape place = done == 0 ? at : pixels_.coordinates(first + done, 0);
            pixels = std::min(count - done, job_.box.end[1] - place[1]);
            patches.gather(to.from(done), steps, taps_.with(0, at[0], at[0] + taps_.extent(0)), place, pixels);
        }
        return to;
    }

    /// `at` is where the strip's results go, and `number` its first row among those that have totals.
    void run_strip(PitchedRows strip, const LayerShape& at, Index number, Index count) const {
        const Ending& ending = plan_.ending;
        const Index pitch = ProductScratch::pitch_for(4 * round_up(block_.width, loops_.lanes));
        const PitchedRows sums{scratch_.sums, pitch};
        const PitchedRows totals =
            is_first_ && is_last_ ? PitchedRows() : PitchedRows{scratch_.totals, pitch}.from(number);
        const PitchedRows residual{plan_.has_residual ? job_.residual.at(at) : nullptr, pixels_.residual_pitch()};
        // The tiles end the plainest layers themselves.
        const bool is_direct = block_.skipped == 0 && (block_.width & (loops_.lanes - 1)) == 0 &&
                               !ending.requantizes() && job_.large_bias == nullptr && ending.alpha == 1 &&
                               (!plan_.has_residual || (ending.beta == 1 && is_first_));
        const bool needs_ending = is_last_ && !is_direct;
        const PitchedRows to = is_last_ ? PitchedRows{job_.output.at(at), pixels_.output_pitch()} : totals;
        const PitchedRows first_addend = is_last_ && is_direct ? residual : PitchedRows();
        const PitchedRows addend = is_first_ ? first_addend : totals;
        TileCall call{{},      depth(), 0,  {start_, 0},
                      nullptr, {},      {}, is_last_ && is_direct && ending.clamp.is_set() ? &ending.clamp : nullptr};
        for (Index row = 0, height = 0; row < count; row += height) {
            height = std::min(loops_.tile_height(), count - row);
            call.rows = strip.from(row);
            call.row_terms = plan_.has_codes() && weight_zero_ != 0 ? scratch_.row_terms + row : nullptr;
            call.addend = addend.from(row);
            call.to = needs_ending ? sums : to.from(row);
            streams_weights_ ? run_streams(call, height, sums) : run_tiles(call, height);
            if (needs_ending) {
                job_.end(plan_, {sums.from(0, 4 * block_.skipped), to.from(row), residual.from(row), at[0],
                                 block_.width - block_.skipped, height});
            }
        }
    }

    void run_tiles(const TileCall& call, Index height) const {
        loops_.tiles[static_cast<std::size_t>(height - 1)](call, panels_);
    }

    /// Goes along a few rows of weights at a time. The chains pass through memory, and so have the same bits.
    void run_streams(TileCall last, Index height, PitchedRows sums) const {
        for (; last.depth > streams; last.depth -= streams) {
            run_tiles({last.rows, streams, last.first, last.start, nullptr, {}, sums, nullptr}, height);
            last.rows.first += 4 * streams;
            last.first += streams;
            last.start = sums;
        }
        run_tiles(last, height);
    }

    const LayerPlan& plan_;
    const ProductLoops& loops_;
    const PlainConvolution& job_;
    const ProductScratch& scratch_;
    PixelRows pixels_;
    /// Whether weights are read where they lie, and whether each only once or twice.
    bool weights_stay_;
    bool streams_weights_;
    /// The zero points, among the codes that the loops see.
    std::int32_t row_zero_;
    std::int32_t weight_zero_;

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
