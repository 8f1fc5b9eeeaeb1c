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
                // Short pieces of long rows defeat the processor's own prefetching.
                const std::byte* const later = from + std::min<Index>(8, packing.depth - 1 - k) * packing.from.pitch;
                repeat<(tile_vectors * wide_bytes + 63) / 64>(
                    [&](std::size_t line) { __builtin_prefetch(later + 64 * line); });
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

/// One register of DotProducts. Its lanes take a row each, so that each sum is one chain as in a tile.
class DotLanes {
public:
    static constexpr std::size_t lanes = simd::WideFloats::size;
    /// Rows may all lie in one cache set, so each line is used up at once.
    static constexpr Index step = 16;

    /// Lanes past the last row repeat it.
    WEFT_IN_LOOP DotLanes(const DotProducts& call, Index top) {
        repeat<lanes>([&](std::size_t lane) {
            places_[lane] = std::min(top + static_cast<Index>(lane), call.count - 1);
            rows_[lane] = call.rows.at(places_[lane]);
        });
    }

    WEFT_IN_LOOP simd::WideFloats load(PitchedRows sums) const {
        return gather([&](std::size_t lane) { return sums.at(places_[lane]); });
    }
    WEFT_IN_LOOP void store(PitchedRows sums, simd::WideFloats values) const {
        std::array<float, lanes> each;
        values.store_unaligned(each.data());
        repeat<lanes>([&](std::size_t lane) { std::memcpy(sums.at(places_[lane]), &each[lane], 4); });
    }

    WEFT_IN_LOOP simd::WideFloats add_one(simd::WideFloats sums, PitchedRows list, Index k) const {
        return add(sums, gather([&](std::size_t lane) { return rows_[lane] + 4 * k; }), list.at(k));
    }
    WEFT_IN_LOOP simd::WideFloats add_step(simd::WideFloats sums, PitchedRows list, Index first) const {
        repeat<step / lanes>([&](std::size_t square) WEFT_IN_LOOP {
            const Index k = first + static_cast<Index>(square * lanes);
            auto columns = generate<lanes>(
                [&](std::size_t lane) { return simd::pinned_wide(simd::load_wide<float>(rows_[lane] + 4 * k)); });
            simd::transpose_wide(columns);
            const std::byte* factor = list.at(k);
            repeat<lanes>([&](std::size_t j) WEFT_IN_LOOP {
                sums = add(sums, columns[j], factor);
                factor = simd::opaque(factor + list.pitch);
            });
        });
        return sums;
    }

private:
    template <class AddressOf>
    WEFT_IN_LOOP static simd::WideFloats gather(const AddressOf& address_of) {
        auto values =
            generate<lanes>([&](std::size_t lane) { return *reinterpret_cast<const float*>(address_of(lane)); });
        return simd::WideFloats::load_unaligned(values.data());
    }
    WEFT_IN_LOOP static simd::WideFloats add(simd::WideFloats sums, simd::WideFloats values, const std::byte* factor) {
        return simd::multiply_add(values, simd::WideFloats(*reinterpret_cast<const float*>(factor)), sums);
    }

    std::array<Index, lanes> places_;
    std::array<const std::byte*, lanes> rows_;
};

template <class = void>
[[gnu::flatten]] void add_dot_products(const DotProducts& given) {
    // Enough chains to hide their latency. On AVX-512 the transposes take as long.
    constexpr std::size_t chains = WEFT_AVX512 ? 1 : 3;
    constexpr Index lanes = DotLanes::lanes;
    const DotProducts call = given;
    for (Index top = 0; top < call.count; top += Index{chains} * lanes) {
        auto parts = generate<chains>([&](std::size_t c)
                                          WEFT_IN_LOOP { return DotLanes(call, top + static_cast<Index>(c) * lanes); });
        auto sums = generate<chains>([&](std::size_t c) WEFT_IN_LOOP { return parts[c].load(call.sums); });
        Index k = 0;
        for (; k + DotLanes::step <= call.depth; k += DotLanes::step) {
            repeat<chains>([&](std::size_t c) WEFT_IN_LOOP { sums[c] = parts[c].add_step(sums[c], call.list, k); });
        }
        for (; k < call.depth; ++k) {
            repeat<chains>([&](std::size_t c) WEFT_IN_LOOP { sums[c] = parts[c].add_one(sums[c], call.list, k); });
        }
        repeat<chains>([&](std::size_t c) WEFT_IN_LOOP { parts[c].store(call.sums, sums[c]); });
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
    .add_dot_products = add_dot_products<Sum>,
    .winograd = {transform_weights<Sum>, transform_input<Sum>, transform_output<Sum>}};

} // namespace weft::detail::inline WEFT_ISA
