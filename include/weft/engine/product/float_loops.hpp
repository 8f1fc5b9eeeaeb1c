#pragma once

#include <weft/engine/layer/ending_loops.hpp>
#include <weft/engine/product/tile.hpp>
#include <weft/engine/product/winograd_loops.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class = void>
[[gnu::flatten]] void pack_float_columns(const ColumnPacking& given) {
    using namespace simd;
    const ColumnPacking packing = given;
    for (Index k = 0; k < packing.depth; ++k) {
        for (const Panel& panel : packing.panels) {
            const std::byte* const from = packing.from.at(k) + 4 * panel.column;
            std::byte* const to = panel.words.at(k);
            const Index bytes = 4 * panel.width;
            if (bytes == tile_vectors * wide_bytes) {
                auto words =
                    generate<tile_vectors>([&](std::size_t v) { return load_wide<float>(from + v * wide_bytes); });
                repeat<tile_vectors>([&](std::size_t v) { store_wide(to + v * wide_bytes, words[v]); });
                continue;
            }
            for (Index x = 0; x < bytes; x += wide_bytes) {
                store_wide(to + x, load_first<float>(from + x, bytes - x));
            }
        }
    }
}

template <std::same_as<float> Sum>
inline constexpr ProductLoops float_product_loops{
    .element_size = 4,
    .values_in_word = 1,
    .lanes = simd::wide_lanes,
    .panel_width = simd::tile_vectors * simd::wide_lanes,
    .tiles = tile_loops<Sum>,
    .pack_columns = pack_float_columns<Sum>,
    .end = end_floats<Sum>,
    .winograd = {transform_weights<Sum>, transform_input<Sum>, transform_output<Sum>}};

} // namespace weft::detail::inline WEFT_ISA
