#pragma once

#include <weft/core/block.hpp>
#include <weft/core/loop_nest.hpp>

namespace weft::detail {

/// One operand's contiguous rows.
struct Cursor {
    std::byte* first;
    Index pitch;
    /// False for an input that is the same all along a row, and so holds only `widest_read` elements of it.
    bool advances = true;
    /// For positions, how far those that are meant lie beyond those in memory.
    std::uint32_t lead = 0;
};

/// An expression compiled into a loop over rows. Everything else in the map engine is shared by all expressions.
struct RowLoop {
    /// `cursors` lists outputs, then inputs. There is at least one row, at least `lanes` wide.
    void (*run)(const void* program, const Cursor* cursors, Index width, Index height, bool streaming);
    Index lanes;
    /// The most elements taken at once. Tiles are a multiple of this wide.
    Index widest_read;
    std::size_t outputs;
};

inline constexpr Index staging_bytes = Index{32} * 1024;

/// All that a map decides from shape and strides. It holds no address, so it serves any buffers.
template <std::size_t Rank, std::size_t Count>
struct MapPlan {
    Loops<Rank, Count> loops;
    /// Tiles span axes 0 and 1, or the joined ones.
    Tiling<Rank> tiling;
    Offsets<Count> sizes{};
    /// The operands in use.
    std::size_t count = Count;
    /// Which operands go through a contiguous tile, by the copy engine.
    std::array<bool, Count> staged{};
    /// The elements that a staged operand may put in the staging buffer, and another, when short rows are padded.
    Index capacity = 0;
    Index spare_capacity = 0;
    /// If not 0, rows are too short for the loop, and so many axes of a tile are run as one row.
    std::size_t joined_axes = 0;
    bool all_direct = false;
    bool streaming = false;
};

/// Makes axis 1 the one along which a crosswise operand is contiguous, so that its tiles are transposes.
template <std::size_t Rank, std::size_t Count>
constexpr bool pair_with_crosswise_axis(Loops<Rank, Count>& loops, const std::array<bool, Count>& staged) {
    for (std::size_t operand = 0; operand < Count; ++operand) {
        const std::size_t nearest = memory_order(loops, operand)[0];
        if (staged[operand] && loops.stride[0][operand] != 0 && nearest > 0) {
            move_axis(loops, nearest, 1);
            return true;
        }
    }
    return false;
}

template <std::size_t Rank, std::size_t Count>
constexpr bool is_contiguous(const MapPlan<Rank, Count>& plan, std::size_t operand) {
    bool is_dense = true;
    Index dense = plan.sizes[operand];
    for (std::size_t axis = 0; axis < std::max<std::size_t>(plan.joined_axes, 1); ++axis) {
        is_dense =
            is_dense && (plan.loops.stride[axis][operand] == dense || (axis > 0 && plan.loops.extent[axis] == 1));
        dense *= plan.loops.extent[axis];
    }
    return is_dense;
}

/// Whether rows are short, and every operand either runs on from one to the next or repeats: per-channel constants
/// on an interleaved image, say.
template <std::size_t Rank, std::size_t Count>
constexpr bool joining_is_free(const MapPlan<Rank, Count>& plan, const RowLoop& loop) {
    bool free = plan.loops.rank > 1 && plan.loops.extent[0] <= loop.widest_read;
    for (std::size_t operand = 0; operand < Count; ++operand) {
        const Index pitch = plan.loops.stride[1][operand];
        free = free && (pitch == 0 || pitch == plan.loops.stride[0][operand] * plan.loops.extent[0]);
    }
    return free;
}

/// The other operands are read in pieces as long as a crosswise tile's rows, and short pieces defeat the prefetcher. So
/// those operands give up the room that they do not need.
template <std::size_t Rank, std::size_t Count>
constexpr Index widen_tiles(MapPlan<Rank, Count>& plan, const RowLoop& loop, Index rows) {
    plan.spare_capacity = std::min(round_up(rows * loop.lanes, 64), plan.capacity);
    Index room = staging_bytes;
    Index staged_bytes = 0;
    for (std::size_t operand = 0; operand < Count; ++operand) {
        room -= plan.staged[operand] ? 0 : plan.spare_capacity * plan.sizes[operand];
        staged_bytes += plan.staged[operand] ? plan.sizes[operand] : 0;
    }
    plan.capacity = room / std::max<Index>(staged_bytes, 1) / loop.widest_read * loop.widest_read;
    return std::min(plan.loops.extent[0], plan.capacity / rows / loop.widest_read * loop.widest_read);
}

/// The extents of a tile along axes 0 and 1, if no rows are joined.
template <std::size_t Rank, std::size_t Count>
constexpr std::array<Index, 2> tile_shape(const MapPlan<Rank, Count>& plan, const RowLoop& loop, bool crosswise) {
    const Index width = plan.loops.extent[0];
    const Index height = plan.loops.extent[1];
    // Enough rows for a crosswise operand to use whole cache lines.
    const Index whole_lines =
        std::max<Index>(32, 64 / *std::min_element(plan.sizes.data(), plan.sizes.data() + plan.count));
    const Index rows = crosswise ? std::min({height, whole_lines, plan.capacity / loop.widest_read}) : 1;
    const Index columns = std::min(width, plan.capacity / rows / loop.widest_read * loop.widest_read);
    return {columns, plan.capacity / std::max(columns, loop.widest_read)};
}

/// Sets the tiles of a plan that stages operands, and returns the elements that the loop writes at a stretch.
template <std::size_t Rank, std::size_t Count>
constexpr Index plan_tiles(MapPlan<Rank, Count>& plan, const RowLoop& loop) {
    Shape<Rank>& tile = plan.tiling.extent;
    if (plan.joined_axes > 0) {
        std::copy_n(plan.loops.extent.begin(), plan.joined_axes - 1, tile.begin());
        tile[plan.joined_axes - 1] = plan.capacity / element_count(tile);
        return element_count(tile);
    }
    const bool crosswise = pair_with_crosswise_axis(plan.loops, plan.staged);
    const auto [columns, rows] = tile_shape(plan, loop, crosswise);
    tile[0] = crosswise && columns < plan.loops.extent[0] ? widen_tiles(plan, loop, rows) : columns;
    tile[1] = rows;
    return tile[0];
}

template <std::size_t Rank, std::size_t Count>
constexpr MapPlan<Rank, Count> plan_map(const Loops<Rank, Count>& loops, const Offsets<Count>& sizes, std::size_t count,
                                        const RowLoop& loop, bool streaming) {
    MapPlan<Rank, Count> plan{.loops = simplify(loops), .tiling = {}, .sizes = sizes, .count = count};
    if (plan.loops.rank == 0) {
        plan.loops.stride[0] = sizes;
    }
    Index bytes_per_element = 0;
    for (const Index size : sizes) {
        bytes_per_element += size;
    }
    plan.capacity = plan.spare_capacity = staging_bytes / bytes_per_element / loop.widest_read * loop.widest_read;
    if (plan.loops.extent[0] < loop.lanes || joining_is_free(plan, loop)) {
        plan.joined_axes = 2;
        for (Index joined = plan.loops.extent[0] * plan.loops.extent[1];
             joined < std::min<Index>(plan.capacity, 128) && plan.joined_axes < plan.loops.rank;) {
            joined *= plan.loops.extent[plan.joined_axes++];
        }
    }
    plan.all_direct = plan.joined_axes == 0;
    for (std::size_t operand = 0; operand < count; ++operand) {
        plan.staged[operand] = !is_contiguous(plan, operand);
        plan.all_direct = plan.all_direct && !plan.staged[operand];
        streaming = streaming && (operand >= loop.outputs || !plan.staged[operand]);
    }
    if (plan.all_direct) {
        std::copy_n(plan.loops.extent.begin(), 2, plan.tiling.extent.begin());
    }
    const Index stretch = plan.all_direct ? plan.loops.extent[0] : plan_tiles(plan, loop);
    // Short bursts of streaming stores lose to ordinary ones.
    plan.streaming = streaming && stretch * sizes[0] >= 1024;
    return plan;
}

} // namespace weft::detail
