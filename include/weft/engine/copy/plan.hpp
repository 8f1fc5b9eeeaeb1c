#pragma once

#include <weft/core/loop_nest.hpp>

namespace weft::detail {

/// Operand numbers in a copy's loops.
inline constexpr std::size_t destination = 0;
inline constexpr std::size_t source = 1;

/// Neighbouring axes that one side of a copy walks without a gap, taken as one side of a matrix.
struct AxisGroup {
    static constexpr Index capacity = 256;

    /// The outermost axis, the only one that a tile may cut.
    std::size_t last_axis;
    /// The elements in the axes before it.
    Index inner_count;
    /// Where each element lies on the other side of the copy.
    std::array<Index, capacity> offsets;
};

/// A small box of a copy as byte shuffles: each 16 bytes of the destination, put together from 16-byte loads.
struct ShuffleProgram {
    struct Load {
        Index from;
        /// For each byte of the chunk, which loaded byte it takes, if any.
        std::array<std::uint8_t, 16> indices;
    };
    struct Chunk {
        Index to;
        std::size_t load_count;
    };

    std::size_t chunk_count;
    std::size_t load_count;
    std::array<Chunk, 64> chunks;
    std::array<Load, 256> loads;
};

enum class CopyMethod {
    one_block, ///< One Block, with axis 2 as its layers.
    blocks,    ///< A Block for each tile.
    groups,    ///< A transpose of two groups of axes.
    shuffles,  ///< A ShuffleProgram.
};

/// All that a copy decides from shape and strides. It holds no address, so it serves any buffers.
template <std::size_t Rank>
struct CopyPlan {
    Loops<Rank, 2> loops;
    /// The bytes that move as one: an element, or a run of them that is contiguous on both sides.
    Index size = 0;
    CopyMethod method = CopyMethod::one_block;
    bool streaming = false;
    /// Whether each tile is fetched while the one before it is moved.
    bool prefetches = false;
    /// Tiles that read and write whole cache lines.
    Tiling<Rank> cache_tiling;
    /// What the method takes in one call, within such a tile.
    Tiling<Rank> call_tiling;
    union {
        /// Contiguous in the destination and in the source.
        std::array<AxisGroup, 2> groups;
        ShuffleProgram program;
    };
};

/// Grows `box` along `operand`'s axes, in the order of its memory, until it holds a run of `bytes` there. Each
/// extent stays a multiple of `granule`'s, or whole.
template <std::size_t Rank>
[[gnu::noinline]] constexpr void grow_run(std::array<Index, Rank>& box, const Loops<Rank, 2>& loops,
                                          std::size_t operand, Index size, Index bytes,
                                          const std::array<Index, Rank>& granule = filled<Rank>(1)) {
    Index run = size;
    for (const std::size_t axis : memory_order(loops, operand)) {
        const Index wanted = round_up(divide_rounding_up(bytes, run), granule[axis]);
        box[axis] = std::max(box[axis], std::min(wanted, loops.extent[axis]));
        run *= box[axis];
        if (run >= bytes) {
            return;
        }
    }
}

} // namespace weft::detail
