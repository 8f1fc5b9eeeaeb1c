#pragma once

#include <weft/engine/product/calls.hpp>
#include <weft/simd/products.hpp>

namespace weft::detail::inline WEFT_ISA {

/// The sums of Height rows and Vectors registers of columns. Sum is float or std::int32_t.
template <class Sum, std::size_t Height, std::size_t Vectors>
class Tile {
public:
    WEFT_IN_LOOP static void run(const TileCall& call, const Panel& panel) {
        Tile tile;
        tile.start(call, 4 * panel.column);
        tile.multiply(call.rows, panel.words.from(call.first), call.depth);
        tile.store(call, 4 * panel.column);
    }

private:
    using Sums = simd::Wide<Sum>;
    using Words = simd::WideIntegers;

    /// Calls body(sums, its address in those rows).
    template <class Body>
    WEFT_IN_LOOP void for_each_in(PitchedRows rows, Index offset, const Body& body) {
        std::byte* row = rows.first + offset;
        repeat<Height>([&](std::size_t r) WEFT_IN_LOOP {
            row += r == 0 ? 0 : rows.pitch;
            repeat<Vectors>([&](std::size_t v)
                                WEFT_IN_LOOP { body(sums_[r * Vectors + v], row + v * simd::wide_bytes); });
        });
    }

    WEFT_IN_LOOP void start(const TileCall& call, Index offset) {
        if (call.start.first == nullptr) {
            repeat<Height * Vectors>([&](std::size_t k) { sums_[k] = Sums(Sum{0}); });
        } else {
            for_each_in(call.start, offset,
                        [](Sums& sums, const std::byte* from) { sums = simd::load_wide<Sum>(from); });
        }
        if constexpr (std::integral<Sum>) {
            if (call.row_terms != nullptr) {
                repeat<Height * Vectors>([&](std::size_t k) { sums_[k] += Sums(call.row_terms[k / Vectors]); });
            }
        }
    }

    /// Takes Count words of each row.
    template <std::size_t Count>
    WEFT_IN_LOOP void step(std::array<const std::byte*, Height>& rows, PitchedRows& weights) {
        const auto next_of = [&](std::size_t r) WEFT_IN_LOOP {
            const std::byte* const from = std::exchange(rows[r], rows[r] + 4 * Count);
            return Count == 1 ? simd::load_word(from) : simd::load_wide<std::int32_t>(from);
        };
        const auto weights_at = [&](std::size_t v) WEFT_IN_LOOP {
            return simd::load_wide<std::int32_t>(weights.first + v * simd::wide_bytes);
        };
        if constexpr (simd::words_in_row_register == 1) {
            auto columns = generate<Vectors>(weights_at);
            weights.first += weights.pitch;
            repeat<Height>([&](std::size_t r) WEFT_IN_LOOP {
                Words word = next_of(r);
                repeat<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
                    simd::add_word_products<0>(sums_[r * Vectors + v], columns[v], word);
                });
            });
        } else {
            // Two registers are left for weights: one is loaded while the other is used.
            Words next = weights_at(0);
            auto words = generate<Height>(next_of);
            repeat_static<Count>([&](auto lane) WEFT_IN_LOOP {
                repeat<Vectors>([&](std::size_t v) WEFT_IN_LOOP {
                    Words column = next;
                    weights.first += v + 1 == Vectors ? weights.pitch : 0;
                    if (v + 1 < Vectors || lane + 1 < Count) {
                        next = weights_at((v + 1) % Vectors);
                    }
                    repeat<Height>([&](std::size_t r) WEFT_IN_LOOP {
                        simd::add_word_products<decltype(lane)::value>(sums_[r * Vectors + v], column, words[r]);
                    });
                });
            });
        }
    }

    WEFT_IN_LOOP void multiply(PitchedRows given, PitchedRows weights, Index depth) {
        constexpr Index count = simd::words_in_row_register;
        auto rows =
            generate<Height>([&](std::size_t r) -> const std::byte* { return given.at(static_cast<Index>(r)); });
        if constexpr (count > 1) {
            for (; depth >= count; depth -= count) {
                step<count>(rows, weights);
            }
        }
        for (; depth > 0; --depth) {
            step<1>(rows, weights);
        }
    }

    WEFT_IN_LOOP void store(const TileCall& call, Index offset) {
        if (call.addend.first != nullptr) {
            for_each_in(call.addend, offset,
                        [](Sums& sums, const std::byte* from) { sums += simd::load_wide<Sum>(from); });
        }
        if constexpr (std::same_as<Sum, float>) {
            if (call.clamp != nullptr) {
                simd::Bounds bounds(call.clamp->low, call.clamp->high);
                repeat<Height * Vectors>([&](std::size_t k) WEFT_IN_LOOP { sums_[k] = bounds(sums_[k]); });
            }
        }
        for_each_in(call.to, offset, [](Sums& sums, std::byte* to) { simd::store_wide(to, sums); });
    }

    std::array<Sums, Height * Vectors> sums_;
};

/// A TileLoop. Only the last panel may be narrow.
template <class Sum, std::size_t Height, std::size_t Vectors = simd::tile_vectors>
[[gnu::flatten, gnu::noinline]] void multiply_tiles(const TileCall& call, std::span<const Panel> panels) {
    constexpr Index narrower = (Vectors - 1) * simd::wide_lanes;
    for (const Panel& panel : panels) {
        if constexpr (Vectors > 1) {
            if (panel.width <= narrower) {
                multiply_tiles<Sum, Height, Vectors - 1>(call, {&panel, 1});
                return;
            }
        }
        Tile<Sum, Height, Vectors>::run(call, panel);
    }
}

template <class Sum>
inline constexpr auto tile_loops =
    generate_static<simd::tile_rows>([](auto less_one) -> TileLoop { return multiply_tiles<Sum, less_one + 1>; });

} // namespace weft::detail::inline WEFT_ISA
