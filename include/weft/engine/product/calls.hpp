#pragma once

#include <weft/engine/layer/ending.hpp>

// What the product engine asks of its loops. Sums are floats or s32, and operands are words of 32 bits: a float, or a
// few codes that follow each other along the sum.
namespace weft::detail {

/// The words that a tile adds in one chain. Chains are then added, which keeps long sums accurate.
inline constexpr Index chunk_words = 1024;

/// The weights of as many columns as one tile takes, or fewer: a row of whole registers for each word of the sum. Those
/// of bytes have one more row, with each column's total.
struct Panel {
    PitchedRows words;
    /// Counted from the first panel of a block.
    Index column;
    Index width;
};

/// to = clamp(start + row term + the products, one after another, + addend), in whole registers. Any of those terms may
/// be null, and with row terms `start` is one row. Panels say at which column of `start`, `addend` and `to` they lie.
struct TileCall {
    PitchedRows rows{};
    /// The words of each row, and the panel's row that the first one meets.
    Index depth = 0;
    Index first = 0;
    PitchedRows start{};
    const std::int32_t* row_terms = nullptr;
    PitchedRows addend{};
    PitchedRows to{};
    const Clamp* clamp = nullptr;
    /// The tiles, each so many rows below the one before, and so many of the panel's further on.
    Index count = 1;
    Index row_step = 0;
    Index first_step = 0;
    /// A row may be several runs of `depth` words, so many bytes apart.
    Index runs = 1;
    Index run_step = 0;
};

/// Runs tiles of so many rows with each panel.
using TileLoop = void (*)(const TileCall& call, std::span<const Panel> panels);

/// Rows of `depth` codes that become words. Each may be written as far as the end of a register.
struct RowPacking {
    PitchedRows to;
    PitchedRows from;
    Index depth;
    Index height;
    std::uint8_t flip;
    /// Codes that have 16 bits in a word then lose this.
    std::int32_t zero;
    /// If the factor is not 0, each row's term becomes its total times that.
    std::int32_t factor;
    std::int32_t* terms;
};

/// Weights whose columns lie side by side.
struct ColumnPacking {
    std::span<const Panel> panels;
    PitchedRows from;
    Index depth;
    std::uint8_t flip;
    bool needs_totals;
};

/// Adds to each of `count` sums the products of its own row with one list, one after another. It serves a matrix that
/// meets a single vector, and whose rows lie along the sum.
struct DotProducts {
    PitchedRows sums;
    PitchedRows rows;
    /// It has a value in each of its rows.
    PitchedRows list;
    Index depth;
    Index count;
};

/// F(2x2, 3x3): a tile of 4x4 pixels becomes 16 rows, `spacing` apart, and 16 rows of sums become 2x2 pixels.
struct WinogradLoops {
    /// In place: 9 planes of so many bytes become 16.
    void (*weights)(std::byte* planes, Index bytes);
    void (*input)(const std::byte* const* pixels, Index bytes, std::byte* rows, Index spacing);
    void (*output)(const std::byte* sums, Index spacing, const std::byte* bias, const Clamp& clamp,
                   std::byte* const* pixels, Index bytes);
};

struct ProductLoops {
    /// 4 for floats, and 1 for codes.
    Index element_size;
    Index values_in_word;
    /// The columns of a register, and of a panel.
    Index lanes;
    Index panel_width;
    /// For 1 row, 2 rows and so on.
    std::span<const TileLoop> tiles;
    void (*pack_columns)(const ColumnPacking&);
    EndingLoop end;

    /// For codes.
    void (*pack_rows)(const RowPacking&) = nullptr;
    bool has_signed_rows = false;
    /// For floats.
    void (*add_dot_products)(const DotProducts&) = nullptr;
    WinogradLoops winograd{};

    Index tile_height() const { return std::ssize(tiles); }
};

} // namespace weft::detail
