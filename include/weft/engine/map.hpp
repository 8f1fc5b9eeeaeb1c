#pragma once

#include <weft/engine/map/plan.hpp>
#include <weft/simd/streaming.hpp>

#include <cstring>
#include <utility>

// The map engine: walks any layouts and feeds a compiled RowLoop with contiguous rows.
namespace weft::detail::inline WEFT_ISA {

/// What a planned map runs with.
template <std::size_t Count>
struct MapCall {
    RowLoop loop;
    const void* program;
    /// The copy engine's entry for each operand's element size.
    std::array<BlockCopy, Count> copies;
};

/// Runs tiles whose operands are not all contiguous, through a buffer on the stack.
template <std::size_t Rank, std::size_t Count>
class Stager {
public:
    using Addresses = std::array<std::byte*, Count>;

    Stager(const MapPlan<Rank, Count>& plan, const MapCall<Count>& call) : plan_(plan), call_(call) {
        std::byte* next = buffer_.data();
        for (std::size_t operand = 0; operand < Count; ++operand) {
            const Index elements = plan.staged[operand] ? plan.capacity : plan.spare_capacity;
            tiles_[operand].memory = std::exchange(next, next + elements * plan.sizes[operand]);
        }
    }

    void run(const Addresses& corner, Index width, Index height) {
        const Index row_length = plan_.joins_rows ? width * height : width;
        const Index rows = plan_.joins_rows ? 1 : height;
        // A row shorter than the loop's lanes is padded, so that it still runs through the same vector code.
        const bool padded = row_length < call_.loop.lanes;
        const Index run_length = std::max(row_length, call_.loop.lanes);
        const Shape shape{width, height, plan_.joins_rows ? width : run_length};

        std::array<Cursor, Count> cursors;
        for (std::size_t k = 0; k < Count; ++k) {
            if (!padded && !plan_.staged[k]) {
                cursors[k] = {corner[k], spacing_of(k).pitch};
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
            if (cursors[k].first != corner[k]) {
                call_.copies[k]({corner[k],
                                 cursors[k].first,
                                 plan_.sizes[k],
                                 width,
                                 height,
                                 spacing_of(k),
                                 {plan_.sizes[k], cursors[k].pitch}});
            }
        }
    }

private:
    /// In elements.
    struct Shape {
        Index width = 0;
        Index height = 0;
        Index pitch = 0;
        friend bool operator==(const Shape&, const Shape&) = default;
    };

    /// An operand's part of the buffer, and what it holds.
    struct Tile {
        std::byte* memory = nullptr;
        const std::byte* source = nullptr;
        Shape shape;
    };

    Spacing spacing_of(std::size_t operand) const {
        return {plan_.loops.stride[0][operand], plan_.loops.stride[1][operand]};
    }

    /// An expression that names a view twice stages it once.
    std::size_t first_with_same_memory(std::size_t input, const Addresses& corner) const {
        std::size_t other = call_.loop.outputs;
        while (corner[other] != corner[input] || plan_.sizes[other] != plan_.sizes[input] ||
               spacing_of(other) != spacing_of(input)) {
            ++other;
        }
        return other;
    }

    /// Copies nothing if the tile is still there from last time, as broadcast ones are.
    Cursor stage(std::size_t input, const std::byte* from, Shape shape, Index elements_to_clear) {
        const Index size = plan_.sizes[input];
        if (spacing_of(input).pitch == 0 && !plan_.joins_rows) {
            shape.height = 1;
            shape.pitch = 0;
        }
        const bool advances = spacing_of(input).step != 0 || plan_.joins_rows || elements_to_clear > 0;
        if (!advances) {
            shape.width = std::min(shape.width, call_.loop.widest_read);
            shape.pitch = std::min(shape.pitch, shape.width);
        }
        Tile& tile = tiles_[input];
        // A narrower tile, at the end of a row, can use the start of a wider one.
        const bool covered = shape.width <= tile.shape.width && shape.height <= tile.shape.height;
        if (tile.source != from || !covered || (elements_to_clear > 0 && shape != tile.shape)) {
            if (elements_to_clear > 0) {
                std::memset(tile.memory, 0, static_cast<std::size_t>(elements_to_clear * size));
            }
            call_.copies[input](
                {tile.memory, from, size, shape.width, shape.height, {size, shape.pitch * size}, spacing_of(input)});
            tile.source = from;
            tile.shape = shape;
        }
        return {tile.memory, tile.shape.pitch * size, advances};
    }

    alignas(64) std::array<std::byte, staging_bytes> buffer_;
    const MapPlan<Rank, Count>& plan_;
    const MapCall<Count>& call_;
    std::array<Tile, Count> tiles_;
};

template <std::size_t Count>
constexpr std::array<std::byte*, Count> offset_by(std::array<std::byte*, Count> first, const Offsets<Count>& offsets) {
    for (std::size_t operand = 0; operand < Count; ++operand) {
        first[operand] += offsets[operand];
    }
    return first;
}

template <std::size_t Rank, std::size_t Count>
[[gnu::noinline]] void run_staged(const MapPlan<Rank, Count>& plan, const MapCall<Count>& call,
                                  const std::array<std::byte*, Count>& first) {
    Stager<Rank, Count> stager(plan, call);
    for_each_tile(plan.loops, plan.tiling, [&](const Offsets<Count>& at, const std::array<Index, Rank>& tile) {
        stager.run(offset_by(first, at), tile[0], tile[1]);
    });
}

/// Runs the plane of axes 0 and 1 at `at`.
template <std::size_t Rank, std::size_t Count>
[[gnu::always_inline]] inline void run_plane(const MapPlan<Rank, Count>& plan, const MapCall<Count>& call,
                                             const std::array<std::byte*, Count>& first, const Offsets<Count>& at) {
    const Loops<Rank, Count>& loops = plan.loops;
    std::array<Cursor, Count> cursors;
#pragma GCC unroll 8
    for (std::size_t k = 0; k < Count; ++k) {
        cursors[k] = {first[k] + at[k], loops.stride[1][k]};
    }
    call.loop.run(call.program, cursors.data(), loops.extent[0], loops.extent[1], plan.streaming);
}

template <std::size_t Rank, std::size_t Count>
[[gnu::noinline]] void run_planes(const MapPlan<Rank, Count>& plan, const MapCall<Count>& call,
                                  const std::array<std::byte*, Count>& first) {
    for_each_tile(plan.loops, plan.tiling,
                  [&](const Offsets<Count>& at, const auto& /*plane*/) { run_plane(plan, call, first, at); });
}

/// `first` holds each operand's first element.
template <std::size_t Rank, std::size_t Count>
[[gnu::always_inline]] inline void run_map(const MapPlan<Rank, Count>& plan, const MapCall<Count>& call,
                                           const std::array<std::byte*, Count>& first) {
    if (!plan.all_direct) {
        run_staged(plan, call, first);
    } else if (plan.loops.rank > 2) {
        run_planes(plan, call, first);
    } else {
        run_plane(plan, call, first, plan.loops.origin);
    }
    if (simd::has_streaming_stores && plan.streaming) {
        simd::finish_streaming();
    }
}

} // namespace weft::detail::inline WEFT_ISA
