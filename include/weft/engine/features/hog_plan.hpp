#pragma once

#include <weft/engine/features/gradients.hpp>

// How the pixels of a block vote. A vote's weight in a cell is the product of one for its column and one for its row.
// Rows are taken in *strips* of one stride, each of which lies in a few rows of blocks.
namespace weft::detail {

constexpr Fault check_hog(const HogOptions& options) {
    if (!has_sides_between(options.block, 1, 1024)) {
        return {"a block is {} by {}; wanted sides from 1 to 1024", {options.block.width, options.block.height}};
    }
    if (!has_sides_between(options.cell, 1, 1024) || options.block.width % options.cell.width != 0 ||
        options.block.height % options.cell.height != 0) {
        return {"a cell is {} by {}; wanted sides that divide a block's", {options.cell.width, options.cell.height}};
    }
    if (!has_sides_between(options.stride, 1, 1024)) {
        return {"the stride is {} by {}; wanted sides from 1 to 1024", {options.stride.width, options.stride.height}};
    }
    if (options.bins < 1 || options.bins > 256 || options.block_length() > 65536) {
        return {"there are {} bins; wanted from 1 to 256, and at most 65536 in a block", {options.bins}};
    }
    if (const Fault fault = check_choice(options.norm, HogNorm::l1, "the norm is {}; wanted l2, l2_hys or l1")) {
        return fault;
    }
    return options.norm != HogNorm::l2_hys || options.clip > 0
               ? Fault{}
               : Fault{"the clip is {real}; wanted one above 0", {real(options.clip)}};
}

struct HogRules {
    HogOptions options;
    /// OpenCV shares a vote among the nearest cells, weighs it by a Gaussian, and lists cells by columns.
    Convention convention = Convention::opencv;
    Border border = BorderMode::REFLECT_101;

    bool operator==(const HogRules&) const = default;
};

/// The weights of one cell along one axis, which are 0 before `start` and after those.
struct CellWeights {
    Index start;
    std::span<const float> weights;

    float at(Index pixel) const {
        return pixel >= start && pixel < start + std::ssize(weights) ? weights[static_cast<std::size_t>(pixel - start)]
                                                                     : 0;
    }
};

/// A row of cells that a strip votes in. Four of these are summed side by side.
struct HogLane {
    /// How many rows of blocks before the strip's own.
    Index age;
    Index cell;
};

struct HogPlan : HogRules {
    /// For rules that have been checked. It is of no use if the arena is full.
    HogPlan(const HogRules& rules, ImageSize blocks, Arena& arena)
        : HogRules(rules), columns(weigh_cells(arena, options.block.width, options.cell.width)),
          rows(weigh_cells(arena, options.block.height, options.cell.height)),
          depth(divide_rounding_up(options.block.height, options.stride.height)),
          ring(std::clamp<Index>(blocks.height, 1, depth)), pitch(round_up(4 * (options.bins + 2), 16)),
          length(round_up(options.block_length(), 4)),
          tile(std::clamp<Index>(blocks.width, 1,
                                 std::max<Index>(24576 / (4 * pitch) - options.block.width, options.block.width) /
                                         options.stride.width +
                                     1)) {
        const std::span<HogLane> all = arena.make<HogLane>(2 * (rows.size() + static_cast<std::size_t>(depth)));
        std::size_t count = 0;
        for (Index cell = 0; cell < std::ssize(rows) && !arena.is_full(); ++cell) {
            const auto& [start, weights] = rows[static_cast<std::size_t>(cell)];
            for (Index age = start / options.stride.height; age * options.stride.height < start + std::ssize(weights);
                 ++age) {
                all[count++] = {age, cell};
            }
        }
        lanes = all.first(count);
    }

    Index tile_width() const { return (tile - 1) * options.stride.width + options.block.width; }

    /// The place of a cell's first bin in its block.
    Index place_of(Index column, Index row) const {
        return options.bins *
               (convention == Convention::acl ? row * std::ssize(columns) + column : column * std::ssize(rows) + row);
    }

    std::span<const CellWeights> columns;
    std::span<const CellWeights> rows;
    std::span<const HogLane> lanes;
    /// The strips of a block.
    Index depth;
    /// The rows of blocks that are under way at once.
    Index ring;
    /// The floats of a column's histograms, and of a block with its padding.
    Index pitch;
    Index length;
    /// So many blocks of a row are made together, so that their columns' histograms stay in the first-level cache.
    Index tile;

private:
    std::span<const CellWeights> weigh_cells(Arena& arena, Index block, Index cell) const {
        const Index overlap = convention == Convention::acl ? 0 : cell / 2;
        const double sigma = static_cast<double>(options.block.width + options.block.height) / 8;
        const std::span<CellWeights> cells = arena.make<CellWeights>(static_cast<std::size_t>(block / cell));
        for (Index number = 0; CellWeights & one : cells) {
            const Index start = std::max<Index>(number * cell - overlap, 0);
            const std::span<float> weights =
                arena.make(static_cast<std::size_t>(std::min((number + 1) * cell + overlap, block) - start), 1.0F);
            for (Index pixel = start;
                 float& weight : weights.first(convention == Convention::acl ? 0 : weights.size())) {
                const Index nearness = 2 * cell - magnitude_of(2 * pixel + 1 - (2 * number + 1) * cell);
                const double off_centre = static_cast<double>(2 * pixel++ - block) / (2 * sigma);
                weight = static_cast<float>(std::exp(off_centre * off_centre / -2) * static_cast<double>(nearness) /
                                            static_cast<double>(2 * cell));
            }
            one = {start, weights};
            ++number;
        }
        return cells;
    }
};

} // namespace weft::detail
