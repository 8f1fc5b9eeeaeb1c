#pragma once

#include <weft/engine/product/weights.hpp>

namespace weft::detail {

struct ProductScratch {
    /// What may be sure to stay in the first-level cache.
    static constexpr Index first_level_bytes = 16384;
    /// The rows that repay a transpose, and the most that a strip has.
    static constexpr Index transposed_strip = 48;
    static constexpr Index tallest_strip = 120;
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
        const Index row_bytes = plan.has_codes() ? word_pitch(loops, values) : pitch_for(4 * values);
        cached_rows = whole_tiles(loops, first_level_bytes / row_bytes);
        const Index strip = std::min(pixels, std::max(cached_rows, transposed_strip));
        panels = arena.take(packed_chunk_bytes(plan, plan.is_packed ? 0 : values, columns));
        loose = arena.take(plan.is_packed ? 0 : loose_bytes(plan));
        patches = arena.take(strip * pitch_for(values * loops.element_size));
        words = arena.take(plan.has_codes() ? strip * word_pitch(loops, values) : 0);
        row_terms = reinterpret_cast<std::int32_t*>(arena.take(4 * strip));
        start = arena.take(4 * widest);
        sums = arena.take(std::max(first_level_bytes, loops.tile_height() * pitch_for(4 * widest)) +
                          pitch_for(4 * widest));
        column = arena.take(plan.outputs_of_group() == 1 ? 64 * tallest_strip : 0);
        const Index kept =
            std::max(std::min(pixels, tallest_block) * pitch_for(4 * columns), few_rows * pitch_for(4 * widest));
        totals = arena.take(values == plan.depth() ? 0 : kept * (plan.has_wide_sums() ? 2 : 1));
    }

    /// Whole cache lines, and an odd number, so that rows share no cache set.
    static constexpr Index pitch_for(Index bytes) { return ((bytes + 63) & -64) | 64; }
    static Index word_pitch(const ProductLoops& loops, Index values) {
        return pitch_for(((values + 63) & -64) * (loops.values_in_word == 4 ? 1 : 2));
    }

    static Index whole_tiles(const ProductLoops& loops, Index rows) {
        return std::clamp(rows, loops.tile_height(), tallest_strip) / loops.tile_height() * loops.tile_height();
    }

    /// Of a block.
    Index columns;
    /// Those of a strip that stays in the first-level cache.
    Index cached_rows;
    std::byte* panels;
    std::byte* loose;
    std::byte* patches;
    std::byte* words;
    std::int32_t* row_terms;
    std::byte* start;
    std::byte* sums;
    std::byte* column;
    std::byte* totals;
};

} // namespace weft::detail
