#pragma once

#include <weft/engine/map/plan.hpp>
#include <weft/simd/streaming.hpp>

#include <cstring>

// The map engine: walks any layouts and feeds a compiled RowLoop with contiguous rows.
namespace weft::detail {

/// What a planned map runs with.
struct MapCall {
    RowLoop loop;
    const void* program;
    BlockCopies copies;
    /// Stages an operand that has no memory, given the position of the block's first element.
    void (*write_positions)(const Block& block, Index first) = nullptr;
};

/// Runs tiles whose operands are not all contiguous, through a buffer on the stack.
template <std::size_t Rank, std::size_t Count>
class Stager {
public:
    Stager(const MapPlan<Rank, Count>& plan, const MapCall& call, std::byte* const* first)
        : plan_(plan), call_(call), first_(first) {
        std::byte* next = buffer_.data();
        for (std::size_t operand = 0; operand < plan.count; ++operand) {
            const Index elements = plan.staged[operand] ? plan.capacity : plan.spare_capacity;
            tiles_[operand].memory = std::exchange(next, next + elements * plan.sizes[operand]);
        }
    }

    void run(const Offsets<Count>& corner, const Shape<Rank>& tile) {
        const std::size_t last_axis = std::max<std::size_t>(plan_.joined_axes, 2) - 1;
        const bool joins_rows = plan_.joined_axes > 0;
        Index width = tile[0];
        for (std::size_t axis = 1; axis < last_axis; ++axis) {
            width *= tile[axis];
        }
        const Index height = tile[last_axis];
        const Index row_length = joins_rows ? width * height : width;
        const Index rows = joins_rows ? 1 : height;
        // A row shorter than the loop's lanes is padded, so that it still runs through the same vector code.
        const bool padded = row_length < call_.loop.lanes;
        const Index run_length = std::max(row_length, call_.loop.lanes);
        const Rows shape{width, height, joins_rows ? width : run_length};

        std::array<Cursor, Count> cursors;
        for (std::size_t k = 0; k < plan_.count; ++k) {
            if (!padded && !plan_.staged[k]) {
                cursors[k] = {first_[k] + corner[k], pitch_of(k)};
            } else if (k < call_.loop.outputs) {
                cursors[k] = {tiles_[k].memory, shape.pitch * plan_.sizes[k]};
            } else if (const std::size_t twin = first_with_same_memory(k, corner); twin < k) {
                cursors[k] = cursors[twin];
            } else {
                cursors[k] = stage(k, corner[k], shape, padded ? run_length * rows : 0);
            }
        }
        call_.loop.run(call_.program, cursors.data(), run_length, rows, plan_.streaming && !padded);
        for (std::size_t k = 0; k < call_.loop.outputs; ++k) {
            if (padded || plan_.staged[k]) {
                transfer(k, corner[k], shape);
            }
        }
    }

private:
    /// In elements.
    struct Rows {
        Index width = 0;
        Index height = 0;
        Index pitch = 0;
        friend bool operator==(const Rows&, const Rows&) = default;
    };

    /// An operand's part of the buffer, and what it holds.
    struct Tile {
        std::byte* memory = nullptr;
        BlockCopy copy = nullptr;
        Index offset = 0;
        Rows shape;
    };

    Index step_of(std::size_t operand) const { return plan_.loops.stride[0][operand]; }
    Index pitch_of(std::size_t operand) const { return plan_.loops.stride[1][operand]; }

    /// An expression that names a view twice stages it once.
    std::size_t first_with_same_memory(std::size_t input, const Offsets<Count>& corner) const {
        const auto is_alike = [&](std::size_t other) {
            bool alike = first_[other] == first_[input] && corner[other] == corner[input] &&
                         plan_.sizes[other] == plan_.sizes[input];
            for (std::size_t axis = 0; alike && axis < Rank; ++axis) {
                alike = plan_.loops.stride[axis][other] == plan_.loops.stride[axis][input];
            }
            return alike;
        };
        std::size_t other = call_.loop.outputs;
        while (other < input && !is_alike(other)) {
            ++other;
        }
        return other;
    }

    /// Copies nothing if the tile is still there from last time, as broadcast ones and positions are.
    Cursor stage(std::size_t input, Index offset, Rows shape, Index elements_to_clear) {
        const Index size = plan_.sizes[input];
        if (pitch_of(input) == 0 && plan_.joined_axes == 0) {
            shape.height = 1;
            shape.pitch = 0;
        }
        const bool advances = step_of(input) != 0 || plan_.joined_axes > 0 || elements_to_clear > 0;
        if (!advances) {
            shape.width = std::min(shape.width, call_.loop.widest_read);
            shape.pitch = std::min(shape.pitch, shape.width);
        }
        Tile& tile = tiles_[input];
        // A narrower tile, at the end of a row, can use the start of a wider one.
        const bool covered = shape.width <= tile.shape.width && shape.height <= tile.shape.height;
        const bool is_positions = first_[input] == nullptr;
        if ((tile.offset != offset && !is_positions) || !covered || (elements_to_clear > 0 && shape != tile.shape)) {
            if (elements_to_clear > 0) {
                std::memset(tile.memory, 0, static_cast<std::size_t>(elements_to_clear * size));
            }
            transfer(input, offset, shape);
            tile.offset = offset;
            tile.shape = shape;
        }
        return {tile.memory, tile.shape.pitch * size, advances, static_cast<std::uint32_t>(offset - tile.offset)};
    }

    /// Fills an input's tile, or empties an output's.
    void transfer(std::size_t k, Index offset, const Rows& shape) {
        const Index size = plan_.sizes[k];
        if (plan_.joined_axes <= 2) {
            move(k, {{shape.width, shape.height, 1},
                     {{{size, step_of(k)}, {shape.pitch * size, pitch_of(k)}}},
                     {0, offset}});
            return;
        }
        // By itself an operand has fewer loops, and longer ones, than the map.
        Loops<Rank, 2> own{.origin = {0, offset}, .rank = plan_.joined_axes};
        Index dense = size;
        for (std::size_t axis = 0; axis < own.rank; ++axis) {
            own.extent[axis] = axis + 1 < own.rank ? plan_.loops.extent[axis] : shape.height;
            own.stride[axis] = {std::exchange(dense, dense * own.extent[axis]), plan_.loops.stride[axis][k]};
        }
        for_each_of_rank<3>(simplify(own), [&](const Loops<3, 2>& loops) { move(k, loops); });
    }

    /// The loops are over the tile, and then the operand.
    [[gnu::always_inline]] void move(std::size_t k, const Loops<3, 2>& loops) {
        Tile& tile = tiles_[k];
        const std::size_t to = k < call_.loop.outputs ? 1 : 0;
        const std::array ends{tile.memory + loops.origin[0],
                              first_[k] == nullptr ? nullptr : first_[k] + loops.origin[1]};
        Block block{side_of(loops, to, ends[to]),
                    side_of(loops, 1 - to, ends[1 - to]),
                    plan_.sizes[k],
                    loops.extent[0],
                    loops.extent[1],
                    loops.extent[2]};
        if (first_[k] == nullptr) {
            call_.write_positions(block, loops.origin[1]);
        } else {
            tile.copy = tile.copy == nullptr ? call_.copies(block.size) : tile.copy;
            tile.copy(Block(block));
        }
    }

    alignas(64) std::array<std::byte, staging_bytes> buffer_;
    const MapPlan<Rank, Count>& plan_;
    const MapCall& call_;
    std::byte* const* first_;
    std::array<Tile, Count> tiles_;
};

template <std::size_t Rank, std::size_t Count>
[[gnu::noinline]] void run_staged(const MapPlan<Rank, Count>& plan, const MapCall& call, std::byte* const* first) {
    Stager<Rank, Count> stager(plan, call, first);
    Shape<Rank> at{};
    Shape<Rank> tile = plan.tiling.extent;
    do {
        for (std::size_t axis = 0; axis < std::max(plan.loops.rank, std::max<std::size_t>(plan.joined_axes, 2));
             ++axis) {
            tile[axis] = std::min(plan.tiling.extent[axis], plan.loops.extent[axis] - at[axis]);
        }
        stager.run(offsets_at(plan.loops, at), tile);
    } while (advance(at, plan.loops.extent, plan.tiling.extent));
}

/// Runs the plane of axes 0 and 1 at `at`. There are at most `Used` operands.
template <std::size_t Used, std::size_t Rank, std::size_t Count>
[[gnu::always_inline]] inline void run_plane(const MapPlan<Rank, Count>& plan, const MapCall& call,
                                             std::byte* const* first, const Offsets<Count>& at) {
    const Loops<Rank, Count>& loops = plan.loops;
    std::array<Cursor, Used> cursors;
#pragma GCC unroll 4
    for (std::size_t k = 0; k < Used; ++k) {
        cursors[k] = {first[k] + at[k], loops.stride[1][k]};
    }
    call.loop.run(call.program, cursors.data(), loops.extent[0], loops.extent[1], plan.streaming);
}

template <std::size_t Used, std::size_t Rank, std::size_t Count>
[[gnu::noinline]] void run_planes(const MapPlan<Rank, Count>& plan, const MapCall& call, std::byte* const* first) {
    for_each_tile(plan.loops, plan.tiling,
                  [&](const Offsets<Count>& at, const auto& /*plane*/) { run_plane<Used>(plan, call, first, at); });
}

/// `first` holds `Used` addresses: each operand's element at coordinates 0, and null for positions or for none.
template <std::size_t Rank, std::size_t Count, std::size_t Used = Count>
[[gnu::always_inline]] inline void run_map(const MapPlan<Rank, Count>& plan, const MapCall& call,
                                           std::byte* const* first) {
    if (!plan.all_direct) {
        run_staged(plan, call, first);
    } else if (plan.loops.rank > 2) {
        run_planes<Used>(plan, call, first);
    } else {
        run_plane<Used>(plan, call, first, plan.loops.origin);
    }
    if (simd::has_streaming_stores && plan.streaming) {
        simd::finish_streaming();
    }
}

} // namespace weft::detail
