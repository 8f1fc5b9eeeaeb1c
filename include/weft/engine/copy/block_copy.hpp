#pragma once

#include <weft/engine/copy/channels.hpp>
#include <weft/engine/copy/matrix.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Whether registers have lanes of this many bytes.
constexpr bool is_lane_size(Index size) { return size == 1 || size == 2 || size == 4 || size == 8; }

enum class BlockMethod { elements, rows, interleave, split, fill, reverse, extract, transpose };

/// Turns the block so that the destination runs forwards along rows, and the source forwards across them.
constexpr Block oriented(Block block) {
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
    return block;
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
    if (crosswise && block.width > 1 && block.width <= 4 && block.to_spacing.pitch == block.width * Size &&
        block.height >= lanes) {
        return BlockMethod::interleave;
    }
    if (from_step == Size) {
        return BlockMethod::rows;
    }
    if (crosswise && few_channels && from_step == block.height * Size && block.width >= lanes) {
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

/// Copies any block whose two sides do not overlap. `Size` is the block's, or any that is not a lane size.
template <Index Size>
void copy_block(const Block& any) {
    Block block = oriented(any);
    if constexpr (!is_lane_size(Size)) {
        const bool contiguous = block.to_spacing.step == block.size && block.from_spacing.step == block.size;
        contiguous ? move_rows(block) : move_elements(block);
    } else {
        const Index from_channels = block.from_spacing.step / Size;
        switch (block_method<Size>(block)) {
        case BlockMethod::elements: return move_elements<Size>(block);
        case BlockMethod::rows: return move_rows(block);
        case BlockMethod::fill: return fill_rows<Size>(block);
        case BlockMethod::reverse: return reverse_rows<Size>(block);
        case BlockMethod::interleave:
            return with_channels(block.width, [&](auto channels) { interleave_planes<Size, channels>(block); });
        case BlockMethod::split:
            return with_channels(from_channels, [&](auto channels) { split_into_planes<Size, channels>(block); });
        case BlockMethod::extract:
            return with_channels(from_channels, [&](auto channels) { extract_channel<Size, channels>(block); });
        case BlockMethod::transpose: return transpose_block<Size>(block);
        }
    }
}

/// Calls body(std::integral_constant) with `size` if it is a lane size of at least Least, and otherwise with 0.
template <Index Least = 1, class Body>
[[gnu::always_inline]] inline auto with_lane_size(Index size, Body body) {
    if constexpr (Least > 8) {
        return body(std::integral_constant<Index, 0>{});
    } else {
        return size == Least ? body(std::integral_constant<Index, Least>{}) : with_lane_size<2 * Least>(size, body);
    }
}

template <Index Least>
BlockCopy block_copy_for(Index size) {
    return with_lane_size<Least>(size, [](auto lane_size) -> BlockCopy { return copy_block<lane_size>; });
}

} // namespace weft::detail::inline WEFT_ISA
