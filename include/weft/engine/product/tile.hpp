#pragma once

#include <weft/engine/product/calls.hpp>
#include <weft/simd/products.hpp>

namespace weft::detail::inline WEFT_ISA {

/// The sums of Height rows and Vectors registers of columns. Sum is float or std::int32_t. Its loops are written out,
/// since GCC keeps in memory what nested lambdas capture.
template <class Sum, std::size_t Height, std::size_t Vectors>
class Tile {
public:
    WEFT_IN_LOOP static void run(const TileCall& call, Index number, const Panel& panel) {
        const Index top = number * call.row_step;
        Tile tile;
        tile.start(call, top, 4 * panel.column);
        tile.weights_ = panel.words.at(call.first + number * call.first_step);
        tile.pitch_ = panel.words.pitch;
        const std::byte* first = call.rows.at(top);
        for (Index run = call.runs; run > 0; --run, first += call.run_step) {
            tile.multiply(first, call.rows.pitch, call.depth);
        }
        tile.store(call, top, 4 * panel.column);
    }

    /// So many panels at once, which gives a tile of few rows enough chains to hide their latency.
    template <std::size_t Count>
    WEFT_IN_LOOP static void run_together(const TileCall& call, const Panel* panels) {
        std::array<Tile, Count> tiles;
        std::array<const std::byte*, Height> rows;
#pragma GCC unroll 8
        for (std::size_t k = 0; k < Count; ++k) {
            tiles[k].start(call, 0, 4 * panels[k].column);
            tiles[k].weights_ = panels[k].words.at(call.first);
            tiles[k].pitch_ = panels[0].words.pitch;
        }
        for (Index word = 0; word < call.depth; ++word) {
#pragma GCC unroll 8
            for (std::size_t k = 0; k < Count; ++k) {
#pragma GCC unroll 8
                for (std::size_t r = 0; r < Height; ++r) {
                    rows[r] = call.rows.at(static_cast<Index>(r)) + 4 * word;
                }
                tiles[k].step(rows);
            }
        }
#pragma GCC unroll 8
        for (std::size_t k = 0; k < Count; ++k) {
            tiles[k].store(call, 0, 4 * panels[k].column);
        }
    }

private:
    using Sums = simd::Wide<Sum>;
    using Words = simd::WideIntegers;
    static constexpr std::size_t count = Height * Vectors;
    /// A full tile leaves two registers for weights.
    static constexpr std::size_t ahead = Height < 4 ? Vectors : 1;

    /// Calls body(sums, its address in those rows).
    template <class Body>
    WEFT_IN_LOOP void for_each_in(PitchedRows rows, Index top, Index offset, Body body) {
        std::byte* row = rows.at(top) + offset;
#pragma GCC unroll 32
        for (std::size_t k = 0; k < count; ++k) {
            row += k > 0 && k % Vectors == 0 ? rows.pitch : 0;
            sums_[k] = body(sums_[k], row + k % Vectors * simd::wide_bytes);
        }
    }

    WEFT_IN_LOOP void start(const TileCall& call, Index top, Index offset) {
        if constexpr (std::integral<Sum>) {
            if (call.row_terms != nullptr) {
                start_with_row_terms(call.start.from(0, offset).first, call.row_terms + top);
                return;
            }
        }
#pragma GCC unroll 32
        for (std::size_t k = 0; k < count; ++k) {
            sums_[k] = Sums(Sum{0});
        }
        if (call.start.first != nullptr) {
            for_each_in(call.start, top, offset,
                        [](Sums /*zero*/, const std::byte* from) { return simd::load_wide<Sum>(from); });
        }
    }

    WEFT_IN_LOOP void start_with_row_terms(const std::byte* start, const Sum* terms) {
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) {
            sums_[v] = start == nullptr ? Sums(Sum{0}) : simd::load_wide<Sum>(start + v * simd::wide_bytes);
        }
#pragma GCC unroll 32
        for (std::size_t k = count; k > 0; --k) {
            sums_[k - 1] = sums_[(k - 1) % Vectors] + Sums(terms[(k - 1) / Vectors]);
        }
    }

    WEFT_IN_LOOP Words weights_at(std::size_t v) const {
        return simd::load_wide<std::int32_t>(weights_ + v * simd::wide_bytes);
    }

    /// Takes one word of each row.
    WEFT_IN_LOOP void step(std::array<const std::byte*, Height>& rows) {
        std::array<Words, Vectors> columns;
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) {
            columns[v] = weights_at(v);
        }
        weights_ += pitch_;
        Words word(0);
#pragma GCC unroll 32
        for (std::size_t k = 0; k < count; ++k) {
            if (k % Vectors == 0) {
                word = simd::load_word(rows[k / Vectors]);
                rows[k / Vectors] += 4;
            }
            simd::add_word_products<0>(sums_[k], columns[k % Vectors], word);
        }
    }

    /// Takes a register of each row's words, from number Lane on. Weights are loaded `ahead` registers before their
    /// use.
    template <std::size_t Lane>
    WEFT_IN_LOOP void step_by_lanes(std::array<Words, Height>& words, std::array<Words, ahead>& next) {
        constexpr bool is_last = Lane + 1 == simd::words_in_row_register;
#pragma GCC unroll 8
        for (std::size_t v = 0; v < Vectors; ++v) {
            Words column = next[v % ahead];
            weights_ += v + ahead == Vectors ? pitch_ : 0;
            if (v + ahead < Vectors || !is_last) {
                next[v % ahead] = weights_at((v + ahead) % Vectors);
            }
#pragma GCC unroll 8
            for (std::size_t r = 0; r < Height; ++r) {
                simd::add_word_products<Lane>(sums_[r * Vectors + v], column, words[r]);
            }
        }
        if constexpr (!is_last) {
            step_by_lanes<Lane + 1>(words, next);
        }
    }

    WEFT_IN_LOOP void multiply(const std::byte* first, Index pitch, Index depth) {
        std::array<const std::byte*, Height> rows;
#pragma GCC unroll 8
        for (std::size_t r = 0; r < Height; ++r) {
            rows[r] = first + static_cast<Index>(r) * pitch;
        }
        if constexpr (constexpr Index lanes = simd::words_in_row_register; lanes > 1) {
            for (; depth >= lanes; depth -= lanes) {
                auto next = generate<ahead>([this](std::size_t v) { return weights_at(v); });
                std::array<Words, Height> words;
#pragma GCC unroll 8
                for (std::size_t r = 0; r < Height; ++r) {
                    words[r] = simd::load_wide<std::int32_t>(rows[r]);
                    rows[r] += 4 * lanes;
                }
                step_by_lanes<0>(words, next);
            }
        }
        for (; depth > 0; --depth) {
            step(rows);
        }
    }

    WEFT_IN_LOOP void store(const TileCall& call, Index top, Index offset) {
        if (call.addend.first != nullptr) {
            for_each_in(call.addend, top, offset,
                        [](Sums sums, const std::byte* from) { return sums + simd::load_wide<Sum>(from); });
        }
        if constexpr (std::same_as<Sum, float>) {
            if (call.clamp != nullptr) {
                simd::Bounds(call.clamp->low, call.clamp->high).apply(sums_);
            }
        }
        for_each_in(call.to, top, offset, [](Sums sums, std::byte* to) {
            simd::store_wide(to, sums);
            return sums;
        });
    }

    std::array<Sums, count> sums_;
    const std::byte* weights_;
    Index pitch_;
};

/// A TileLoop. Only the last panel may be narrow.
template <class Sum, std::size_t Height, std::size_t Vectors = simd::tile_vectors>
[[gnu::flatten, gnu::noinline]] void multiply_tiles(const TileCall& call, std::span<const Panel> panels) {
    const bool has_narrow = Vectors > 1 && panels.back().width <= Index{(Vectors - 1) * simd::wide_lanes};
    auto whole = panels.first(panels.size() - (has_narrow ? 1 : 0));
    if constexpr (constexpr std::size_t together = 8 / (Height * Vectors);
                  together > 1 && Vectors == simd::tile_vectors && !WEFT_NEON) {
        // The last panel may have a pitch of its own.
        for (; call.count * call.runs == 1 && whole.size() > together; whole = whole.subspan(together)) {
            Tile<Sum, Height, Vectors>::template run_together<together>(call, whole.data());
        }
    }
    for (Index number = 0; number < call.count && !whole.empty(); ++number) {
        for (const Panel& panel : whole) {
            Tile<Sum, Height, Vectors>::run(call, number, panel);
        }
    }
    if constexpr (Vectors > 1) {
        if (has_narrow) {
            multiply_tiles<Sum, Height, Vectors - 1>(call, panels.last(1));
        }
    }
}

template <class Sum>
inline constexpr auto tile_loops =
    generate_static<simd::tile_rows>([](auto less_one) -> TileLoop { return multiply_tiles<Sum, less_one + 1>; });

} // namespace weft::detail::inline WEFT_ISA
