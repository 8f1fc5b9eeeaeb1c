#pragma once

#include <weft/engine/copy/row_frame.hpp>
#include <weft/engine/copy/runs.hpp>

namespace weft::detail::inline WEFT_ISA {

#if WEFT_NEON || WEFT_AVX2
template <class = void>
[[gnu::flatten]] void move_framed_rows(const RowFrame& frame, BlockSide<std::byte> to,
                                       BlockSide<const std::byte> middles, BlockSide<const std::byte> margins,
                                       Index rows) {
    const std::span chunks(frame.chunks.data(), frame.chunk_count);
    const Index bytes = frame.bytes;
    for (Index y = 0; y < rows; ++y) {
        std::byte* const row = to.at(y, 0);
        for (const RowFrame::Chunk& chunk : chunks) {
            simd::store_piece<RowFrame::chunk_bytes, 0>(
                row + chunk.to, simd::look_up(simd::load_low<RowFrame::chunk_bytes>(margins.at(y, 0) + chunk.from),
                                              simd::load_indices(chunk.indices)));
        }
        move_run(row, middles.at(y, 0), bytes);
    }
}

template <class Unused = void>
inline constexpr FrameLoop frame_loop = move_framed_rows<Unused>;
#else
template <class = void>
inline constexpr FrameLoop frame_loop = nullptr;
#endif

} // namespace weft::detail::inline WEFT_ISA
