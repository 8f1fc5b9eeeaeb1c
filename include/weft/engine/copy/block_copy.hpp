#pragma once

#include <weft/engine/copy/channels.hpp>
#include <weft/engine/copy/crowded_matrix.hpp>
#include <weft/engine/copy/odd_channels.hpp>
#include <weft/engine/copy/pixel_matrix.hpp>
#include <weft/engine/copy/pixel_rows.hpp>

namespace weft::detail::inline WEFT_ISA {

enum class BlockMethod {
    elements,
    rows,
    interleave,
    split,
    fill,
    reverse,
    extract,
    reverse_channels,
    repack,
    transpose
};

/// Turns the block so that the destination runs forwards along rows, and the source forwards across them.
constexpr void orient(Block& block) {
    if (block.height > 1 && (block.width == 1 || magnitude_of(block.to.pitch) < magnitude_of(block.to.step))) {
        block.swap_axes();
    }
    if (block.to.step < 0) {
        block.flip_columns();
    }
    if (block.from.pitch == -block.size) {
        block.flip_rows();
    }
}

template <Index Size>
constexpr bool can_interleave(Index channels) {
    return (channels >= 2 && channels <= 4) || are_odd_channels<Size>(channels);
}

/// The fastest method for an oriented block of Size-byte elements.
template <Index Size>
constexpr BlockMethod block_method(const Block& block) {
    constexpr Index lanes = Index{simd::register_bytes} / Size;
    const Index from_step = block.from.step;
    if (block.to.step != Size) {
        return BlockMethod::elements;
    }
    const bool crosswise = block.from.pitch == Size;
    const bool few_channels = from_step == 2 * Size || from_step == 3 * Size || from_step == 4 * Size;
    if (crosswise && can_interleave<Size>(block.width) && block.to.pitch == block.width * Size &&
        block.height >= lanes) {
        return BlockMethod::interleave;
    }
    if (block.width <= 4 && block.height > lanes && magnitude_of(from_step) == Size &&
        block.to.pitch == block.width * Size && magnitude_of(block.from.pitch) == block.width * Size &&
        (from_step < 0 || block.from.pitch < 0)) {
        return BlockMethod::repack;
    }
    if (from_step == Size) {
        return BlockMethod::rows;
    }
    if (crosswise && can_interleave<Size>(block.height) && from_step == block.height * Size && block.width >= lanes) {
        return BlockMethod::split;
    }
    if (from_step == 0 && block.width * Size >= 8) {
        return BlockMethod::fill;
    }
    if (from_step == -Size && block.width >= lanes) {
        return BlockMethod::reverse;
    }
    if (few_channels && block.width > lanes) {
        return BlockMethod::extract;
    }
    const bool few_channels_backwards = from_step == -2 * Size || from_step == -3 * Size || from_step == -4 * Size;
    if (few_channels_backwards && block.width > lanes) {
        return BlockMethod::reverse_channels;
    }
    const bool transposable = std::min(block.width, block.height) >= least_transposed<Size>;
    return crosswise && transposable ? BlockMethod::transpose : BlockMethod::elements;
}

template <Index Size>
void copy_block(Block&& block);

/// Does in two steps what no one loop does, through rows on the stack. Up to four rows go at a time.
inline void copy_through_rows(const Block& block, bool backwards, BlockCopy copy) {
    constexpr Index rows = 4;
    constexpr Index row_bytes = 2048;
    alignas(64) std::array<std::byte, rows * row_bytes> buffer;
    const Index longest = row_bytes / block.size;
    for (Index y = 0; y < block.height; y += rows) {
        cover(block.width, std::min(longest, block.width), [&](Index x) {
            const Index width = std::min(longest, block.width);
            const Index height = std::min(rows, block.height - y);
            const BlockSide<std::byte> staged{buffer.data(), block.size, row_bytes};
            const BlockSide from = block.from.from(x, y);
            copy({staged, backwards ? from.flipped(width) : from, block.size, width, height});
            copy({block.to.from(x, y), backwards ? staged.flipped(width) : staged, block.size, width, height});
        });
    }
}

/// Takes channels from pixels that run backwards.
template <Index Size>
void reverse_channels(const Block& block) {
    copy_through_rows(block, true, copy_block<Size>);
}

/// The block's rows are pixels, dense on both sides, but with pixels or channels in reverse.
template <Index Size>
void repack_pixels(const Block& block) {
    Block planes = block;
    planes.swap_axes();
    copy_through_rows(planes, false, copy_block<Size>);
}

template <Index Size>
constexpr BlockLoop interleave_for(Index channels) {
    constexpr std::array<BlockLoop, 4> loops{interleave_planes<Size, 2>, interleave_planes<Size, 3>,
                                             interleave_planes<Size, 4>, odd_channel_loops<Size>().interleave};
    return loops[static_cast<std::size_t>(std::min<Index>(channels, 5) - 2)];
}

template <Index Size>
void copy_listed_columns(const Block& block) {
    if constexpr (is_lane_size(Size)) {
        const BlockMethod method = block.from.pitch == Size ? block_method<Size>(block) : BlockMethod::elements;
        const bool transposable = block.to.step == Size && block.from.pitch == Size &&
                                  std::min(block.width, block.height) >= least_transposed<Size>;
        if (method == BlockMethod::interleave) {
            interleave_for<Size>(block.width)(block);
        } else if (transposable) {
            transpose_block<Size>(block);
        } else {
            move_listed_elements<Size>(block);
        }
    } else {
        move_listed_elements<0>(block);
    }
}

/// The loop for an oriented block.
template <Index Size>
constexpr BlockLoop loop_for(const Block& block) {
    if constexpr (!is_lane_size(Size)) {
        if constexpr (Size == 3) {
            if (is_pixel_transpose(block)) {
                return transpose_pixels<Size>;
            }
#if WEFT_NEON || WEFT_AVX2
            if (is_pixel_pick(block)) {
                return pick_pixels<>;
            }
#endif
        }
        if (block.to.step != block.size) {
            return move_elements<>;
        }
        constexpr Index register_bytes = simd::register_bytes;
        if (block.from.step == 0 && block.size < register_bytes && block.width * block.size >= 4 * register_bytes) {
            return fill_rows_of_any_size;
        }
        return block.from.step == block.size ? move_rows : move_elements<>;
    } else {
        // By channel count, from 2.
        constexpr std::array<BlockLoop, 4> splits{split_into_planes<Size, 2>, split_into_planes<Size, 3>,
                                                  split_into_planes<Size, 4>, odd_channel_loops<Size>().split};
        constexpr std::array<BlockLoop, 3> extracts{extract_channel<Size, 2>, extract_channel<Size, 3>,
                                                    extract_channel<Size, 4>};
        const auto entry = [](Index channels) { return static_cast<std::size_t>(std::min<Index>(channels, 5) - 2); };
        switch (block_method<Size>(block)) {
        case BlockMethod::rows: return move_rows;
        case BlockMethod::fill: return fill_rows<Size>;
        case BlockMethod::reverse: return reverse_rows<Size>;
        case BlockMethod::interleave: return interleave_for<Size>(block.width);
        case BlockMethod::reverse_channels: return reverse_channels<Size>;
        case BlockMethod::repack: return repack_pixels<Size>;
        case BlockMethod::split: return splits[entry(block.height)];
        case BlockMethod::extract: return extracts[entry(block.from.step / Size)];
        case BlockMethod::transpose: return transpose_block<Size>;
        case BlockMethod::elements: break;
        }
        return move_elements<Size>;
    }
}

/// Copies any block whose two sides do not overlap. `Size` is the block's, or any that is not a lane size.
template <Index Size>
void copy_block(Block&& block) {
    if (block.columns != nullptr) {
        copy_listed_columns<Size>(block);
        return;
    }
    orient(block);
    const BlockLoop loop = loop_for<Size>(block);
    loop(block);
    for (Index layer = 1; layer < block.layers; ++layer) {
        block.to.first += block.to.layer_stride;
        block.from.first += block.from.layer_stride;
        loop(block);
    }
}

/// Calls body(std::integral_constant) with `size` if it is a lane size from Least to Most, and otherwise with 0.
template <Index Least, Index Most = 8, class Body>
WEFT_IN_LOOP inline auto with_lane_size(Index size, Body body) {
    if constexpr (Least > std::min<Index>(Most, 8)) {
        return body(std::integral_constant<Index, 0>{});
    } else {
        return size == Least ? body(std::integral_constant<Index, Least>{})
                             : with_lane_size<2 * Least, Most>(size, body);
    }
}

template <Index Least, Index Most>
BlockCopy block_copy_for(Index size) {
    if constexpr (Least == 1 || !is_lane_size(Least)) {
        if (size == 3) {
            return copy_block<3>;
        }
    }
    return with_lane_size<Least, Most>(size, [](auto lane_size) -> BlockCopy { return copy_block<lane_size>; });
}

} // namespace weft::detail::inline WEFT_ISA
