#pragma once

#include <weft/engine/copy/channels.hpp>
#include <weft/engine/copy/odd_channels.hpp>
#include <weft/engine/copy/streamed_matrix.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Whether registers have lanes of this many bytes.
constexpr bool is_lane_size(Index size) { return size == 1 || size == 2 || size == 4 || size == 8; }

enum class BlockMethod { elements, rows, interleave, split, fill, reverse, extract, transpose };

/// Turns the block so that the destination runs forwards along rows, and the source forwards across them.
constexpr void orient(Block& block) {
    if (block.height > 1 &&
        (block.width == 1 || magnitude_of(block.to_spacing.pitch) < magnitude_of(block.to_spacing.step))) {
        block.swap_axes();
    }
    if (block.to_spacing.step < 0) {
        block.flip_columns();
    }
    if (block.from_spacing.pitch == -block.size) {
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
    const Index from_step = block.from_spacing.step;
    if (block.to_spacing.step != Size) {
        return BlockMethod::elements;
    }
    const bool crosswise = block.from_spacing.pitch == Size;
    const bool few_channels = from_step == 2 * Size || from_step == 3 * Size || from_step == 4 * Size;
    if (crosswise && can_interleave<Size>(block.width) && block.to_spacing.pitch == block.width * Size &&
        block.height >= lanes) {
        return BlockMethod::interleave;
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
    const bool transposable = std::min(block.width, block.height) >= least_transposed<Size>;
    return crosswise && transposable ? BlockMethod::transpose : BlockMethod::elements;
}

/// The loop for an oriented block.
template <Index Size>
constexpr BlockLoop loop_for(const Block& block) {
    if constexpr (!is_lane_size(Size)) {
        const bool contiguous = block.to_spacing.step == block.size && block.from_spacing.step == block.size;
        return contiguous ? move_rows : move_elements<>;
    } else {
        // By channel count, from 2.
        constexpr std::array<BlockLoop, 4> interleaves{interleave_planes<Size, 2>, interleave_planes<Size, 3>,
                                                       interleave_planes<Size, 4>,
                                                       odd_channel_loops<Size>().interleave};
        constexpr std::array<BlockLoop, 4> splits{split_into_planes<Size, 2>, split_into_planes<Size, 3>,
                                                  split_into_planes<Size, 4>, odd_channel_loops<Size>().split};
        constexpr std::array<BlockLoop, 3> extracts{extract_channel<Size, 2>, extract_channel<Size, 3>,
                                                    extract_channel<Size, 4>};
        const auto entry = [](Index channels) { return static_cast<std::size_t>(std::min<Index>(channels, 5) - 2); };
        switch (block_method<Size>(block)) {
        case BlockMethod::rows: return move_rows;
        case BlockMethod::fill: return fill_rows<Size>;
        case BlockMethod::reverse: return reverse_rows<Size>;
        case BlockMethod::interleave: return interleaves[entry(block.width)];
        case BlockMethod::split: return splits[entry(block.height)];
        case BlockMethod::extract: return extracts[entry(block.from_spacing.step / Size)];
        case BlockMethod::transpose: return transpose_block<Size>;
        case BlockMethod::elements: break;
        }
        return move_elements<Size>;
    }
}

/// Copies any block whose two sides do not overlap. `Size` is the block's, or any that is not a lane size.
template <Index Size>
void copy_block(Block&& block) {
    orient(block);
    const BlockLoop loop = loop_for<Size>(block);
    loop(block);
    for (Index layer = 1; layer < block.layers; ++layer) {
        block.to += block.to_layer_stride;
        block.from += block.from_layer_stride;
        loop(block);
    }
}

/// Calls body(std::integral_constant) with `size` if it is a lane size from Least to Most, and otherwise with 0.
template <Index Least, Index Most = 8, class Body>
[[gnu::always_inline]] inline auto with_lane_size(Index size, Body body) {
    if constexpr (Least > std::min<Index>(Most, 8)) {
        return body(std::integral_constant<Index, 0>{});
    } else {
        return size == Least ? body(std::integral_constant<Index, Least>{})
                             : with_lane_size<2 * Least, Most>(size, body);
    }
}

template <Index Least, Index Most>
BlockCopy block_copy_for(Index size) {
    return with_lane_size<Least, Most>(size, [](auto lane_size) -> BlockCopy { return copy_block<lane_size>; });
}

} // namespace weft::detail::inline WEFT_ISA
