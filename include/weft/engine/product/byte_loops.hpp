#pragma once

#include <weft/engine/layer/ending_loops.hpp>
#include <weft/engine/product/tile.hpp>

#include <functional>

namespace weft::detail::inline WEFT_ISA {

template <class = void>
[[gnu::flatten]] void pack_code_rows(const RowPacking& given) {
    using namespace simd;
    const RowPacking packing = given;
    const Index whole = packing.depth & -wide_bytes;
    WideBytes flip(packing.flip);
    // What lies past the end stays 0.
    WideBytes last_flip = load_first<std::uint8_t>(reinterpret_cast<const std::byte*>(&flip), packing.depth - whole);
    for (Index row = 0; row < packing.height; ++row) {
        const std::byte* const from = packing.from.at(row);
        std::byte* to = packing.to.at(row);
        WideIntegers total(0);
        const auto add = [&](WideBytes codes) WEFT_IN_LOOP {
            auto words = words_of_row(codes);
            repeat<words.size()>([&](std::size_t k) WEFT_IN_LOOP {
                store_wide(std::exchange(to, to + wide_bytes), less_zero(words[k], packing.zero));
                add_codes(total, words[k]);
            });
        };
#pragma GCC unroll 2
        for (Index x = 0; x < whole; x += wide_bytes) {
            add(load_wide<std::uint8_t>(from + x) ^ flip);
        }
        if (whole < packing.depth) {
            add(load_first<std::uint8_t>(from + whole, packing.depth - whole) ^ last_flip);
        }
        if (packing.factor != 0) {
            const Index codes = lanes_as<std::int32_t>(join_lanes(total, std::plus()))[0];
            packing.terms[row] = static_cast<std::int32_t>(packing.factor * (codes - packing.depth * packing.zero));
        }
    }
}

/// Packs a panel's `count` rows of codes, from k on, as one row of words. Returns those.
WEFT_IN_LOOP inline auto pack_code_words(const ColumnPacking& packing, Panel panel, Index k, Index count) {
    using namespace simd;
    auto words = words_of_columns(generate<codes_in_word>([&](std::size_t i) WEFT_IN_LOOP {
        const auto row = static_cast<Index>(i);
        return row < count
                   ? load_columns(packing.from.at(k + row) + panel.column, panel.width) ^ WideBytes(packing.flip)
                   : WideBytes(std::uint8_t{0});
    }));
    repeat<tile_vectors>([&](std::size_t v) WEFT_IN_LOOP {
        words[v] = as_multiplied(words[v]);
        if (const auto x = static_cast<Index>(v) * wide_lanes; x < panel.width) {
            store_wide(panel.words.at(k / codes_in_word) + 4 * x, words[v]);
        }
    });
    return words;
}

/// The same for some rows of words, which it adds to the totals.
WEFT_IN_LOOP inline void pack_code_panel(const ColumnPacking& packing, Panel panel, Interval rows) {
    using namespace simd;
    auto totals = generate<tile_vectors>([](std::size_t /*v*/) { return WideIntegers(0); });
    const auto add = [&](Index k, Index count) WEFT_IN_LOOP {
        auto words = pack_code_words(packing, panel, k, count);
        repeat<tile_vectors>([&](std::size_t v) WEFT_IN_LOOP {
            if (packing.needs_totals) {
                add_lane_products(totals[v], words[v], unit_word());
            }
        });
    };
    Index k = rows.start;
    for (; k + codes_in_word <= rows.end; k += codes_in_word) {
        add(k, codes_in_word);
    }
    if (k < rows.end) {
        add(k, rows.end - k);
    }
    std::byte* const kept = panel.words.at(divide_rounding_up(packing.depth, codes_in_word));
    repeat<tile_vectors>([&](std::size_t v) WEFT_IN_LOOP {
        if (const auto x = static_cast<Index>(v) * wide_lanes; packing.needs_totals && x < panel.width) {
            store_wide(kept + 4 * x, totals[v] + load_wide<std::int32_t>(kept + 4 * x));
        }
    });
}

template <class = void>
[[gnu::flatten]] void pack_code_columns(const ColumnPacking& given) {
    // The rows that are read side by side.
    constexpr Index streams = 8;
    constexpr Index full = simd::tile_vectors * simd::wide_lanes;
    ColumnPacking packing = given;
    for (const Panel& panel : packing.panels) {
        std::fill_n(panel.words.at(divide_rounding_up(packing.depth, simd::codes_in_word)), panel.words.pitch,
                    std::byte{0});
    }
    for (Index k = 0; k < packing.depth; k += streams) {
        for (const Panel& panel : packing.panels) {
            if (panel.width == full && k + streams <= packing.depth) {
                pack_code_panel(packing, {{panel.words.first, 4 * full}, panel.column, full}, {k, k + streams});
            } else {
                pack_code_panel(packing, panel, {k, std::min(k + streams, packing.depth)});
            }
        }
    }
}

template <std::same_as<std::int32_t> Sum>
inline constexpr ProductLoops byte_product_loops{.element_size = 1,
                                                 .values_in_word = simd::codes_in_word,
                                                 .lanes = simd::wide_lanes,
                                                 .panel_width = simd::tile_vectors * simd::wide_lanes,
                                                 .tiles = tile_loops<Sum>,
                                                 .pack_columns = pack_code_columns<Sum>,
                                                 .end = end_codes<Sum>,
                                                 .pack_rows = pack_code_rows<Sum>,
                                                 .has_signed_rows = simd::has_signed_rows};

} // namespace weft::detail::inline WEFT_ISA
