#pragma once

#include <weft/engine/copy/block_copy.hpp>
#include <weft/engine/copy/plan.hpp>

#include <span>

// The tiles of a copy. A processor's prefetcher follows a few long runs, and a permutation has many short ones. So
// while one tile of a copy that outgrows the caches is moved, the next is fetched.
namespace weft::detail::inline WEFT_ISA {

/// Tiles with long runs on both sides. `method` is that of axes 0 and 1 as a block.
template <std::size_t Rank>
constexpr void plan_cache_tiles(CopyPlan<Rank>& plan, BlockMethod method) {
    constexpr Index small_tile_bytes = Index{16} * 1024;
    const Loops<Rank, 2>& loops = plan.loops;
    auto& tile = plan.cache_tiling.extent;
    plan.cache_tiling = {loops.extent, plan.call_tiling.least};
    plan.prefetches = false;
    if (element_count(loops.extent) * plan.size <= 2 * small_tile_bytes || plan.size >= 256) {
        return;
    }
    const bool is_block = plan.method == CopyMethod::blocks;
    const bool transposes =
        is_block ? method == BlockMethod::transpose && is_lane_size(plan.size) : plan.method == CopyMethod::groups;
    // A transpose keeps few lines in use, unless it takes so many rows at once that they evict each other.
    const bool is_crowded = plan.size <= 2 && std::min(rows_that_fit(loops.stride[0][source]),
                                                       rows_that_fit(loops.stride[1][destination])) < 64;
    plan.prefetches = plan.streaming && (transposes || !is_block);
    Index bytes = transposes && !is_crowded ? 8 * small_tile_bytes : small_tile_bytes;
    bytes = plan.prefetches ? 2 * small_tile_bytes : bytes;
    tile = plan.call_tiling.extent;
    if (is_block && (method == BlockMethod::interleave || method == BlockMethod::split)) {
        // These have few runs, each of which they walk once.
        std::copy_n(loops.extent.begin(), 2, tile.begin());
    }
    for (Index run = 128; element_count(tile) * plan.size < bytes && tile != loops.extent; run *= 2) {
        for (const std::size_t side : {destination, source}) {
            if (run == 128 || element_count(tile) * plan.size < bytes) {
                grow_run(tile, loops, side, plan.size, run, plan.call_tiling.extent);
            }
        }
    }
}

/// Lists the cache lines on one side of a tile, as far as there is room, and returns how many.
template <std::size_t Rank>
[[gnu::noinline]] std::size_t list_lines(std::span<std::uintptr_t> lines, const CopyPlan<Rank>& plan, std::size_t side,
                                         const std::byte* first, const std::array<Index, Rank>& tile) {
    constexpr Index line = line_bytes;
    const auto order = memory_order(plan.loops, side);
    Index lowest = 0;
    Index run = plan.size;
    std::size_t level = 0;
    for (; level < Rank && magnitude_of(plan.loops.stride[order[level]][side]) < run + line; ++level) {
        const Index reach = plan.loops.stride[order[level]][side] * (tile[order[level]] - 1);
        lowest += std::min<Index>(reach, 0);
        run += magnitude_of(reach);
    }
    // A run that does not start on a line may end in one more.
    const auto start = reinterpret_cast<std::uintptr_t>(first + lowest);
    std::uintptr_t lag = start | static_cast<std::uintptr_t>(run);
    for (std::size_t outer = level; outer < Rank; ++outer) {
        lag |= static_cast<std::uintptr_t>(plan.loops.stride[order[outer]][side]);
    }
    std::size_t count = 0;
    for (Index at = 0; at < run + (lag % line == 0 ? 0 : line - 1) && count < lines.size(); at += line) {
        lines[count++] = start + static_cast<std::uintptr_t>(std::min(at, run - 1));
    }
    for (; level < Rank; ++level) {
        const auto stride = static_cast<std::uintptr_t>(plan.loops.stride[order[level]][side]);
        const std::size_t inner = count;
        for (Index step = 1; step < tile[order[level]] && count + inner <= lines.size(); ++step) {
            for (std::size_t k = 0; k < inner; ++k) {
                lines[count++] = lines[k] + static_cast<std::uintptr_t>(step) * stride;
            }
        }
    }
    return count;
}

/// Calls body(offsets, box, lines to fetch or null) for each call of the plan's method, one cache tile after another.
/// If the plan prefetches, `lines` is room to list a tile's.
template <std::size_t Rank, class Body>
[[gnu::noinline]] void for_each_call(const CopyPlan<Rank>& plan, const std::byte* to, const std::byte* from,
                                     std::span<std::uintptr_t> lines, Body body) {
    using Box = std::array<Index, Rank>;
    ComingLines coming;
    Offsets<2> corner{};
    Box tile{};
    const auto run_tile = [&]() __attribute__((noinline)) {
        for_each_tile(tile, plan.loops.stride, corner, plan.call_tiling, [&](const Offsets<2>& at, const Box& box) {
            body(at, box, plan.prefetches ? &coming : nullptr);
        });
        std::for_each(coming.next, coming.end, prefetch<>);
        coming = {};
    };
    // Each tile runs once the next is known.
    for_each_tile(plan.loops, plan.cache_tiling, [&](const Offsets<2>& next_corner, const Box& next_tile) {
        if (plan.prefetches) {
            std::size_t count =
                list_lines(lines.first(lines.size() / 2), plan, source, from + next_corner[source], next_tile);
            count += list_lines(lines.subspan(count), plan, destination, to + next_corner[destination], next_tile);
            coming = {lines.data(), lines.data() + count};
        }
        if (tile[0] > 0) {
            run_tile();
        }
        corner = next_corner;
        tile = next_tile;
    });
    run_tile();
}

} // namespace weft::detail::inline WEFT_ISA
