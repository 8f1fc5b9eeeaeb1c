#pragma once

#include <weft/engine/copy/matrix.hpp>

// A transpose comes back to each line of its source several times. Rows that are a large power of two apart share a few
// cache sets and evict each other in between, so they are first copied to rows that do not.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index line_bytes = simd::cache_line_bytes;

using MatrixTranspose = void (*)(const MatrixCopy&);

/// How many rows a first-level cache of eight ways holds a line of each of.
constexpr Index rows_that_fit(Index pitch) {
    constexpr Index way_bytes = 4096;
    const Index apart = pitch | way_bytes;
    return 8 * way_bytes >> std::countr_zero(static_cast<std::uint64_t>(apart));
}

/// Like `transpose`, which it calls on tiles, for elements of `size` bytes and source rows of a cache line or more.
[[gnu::noinline, gnu::flatten]] inline void transpose_staged(MatrixTranspose transpose, Index size,
                                                             const MatrixCopy& matrix) {
    constexpr Index pitch = 2 * line_bytes;
    static constexpr auto offsets = generate<128>([](std::size_t row) { return static_cast<Index>(row) * pitch; });
    alignas(line_bytes) std::array<std::byte, offsets.size() * pitch> buffer;
    const Index run = std::min(matrix.height * size, pitch);
    const Index rows = std::min<Index>(matrix.width, offsets.size());
    cover(matrix.height, run / size, [&](Index top) {
        cover(matrix.width, rows, [&](Index left) {
            MatrixCopy part = matrix.part(left, top, rows, run / size, size);
            for (Index row = 0; row < rows; ++row) {
                cover(run, line_bytes, [to_row = buffer.data() + row * pitch, from_row = part.from[row]](Index x) {
                    move_bytes<line_bytes>(to_row + x, from_row + x);
                });
            }
            part.from = {buffer.data(), offsets.data()};
            transpose(part);
        });
    });
}

/// Neither side has more rows than SpacedRows holds.
template <Index Size>
void transpose_rows(const MatrixCopy& matrix) {
    constexpr Index line = line_bytes / Size;
    const Index* const offsets = matrix.from.offsets;
    const Index fit = rows_that_fit(offsets[1] - offsets[0]);
    // If the destination's rows are crowded too, fewer are written at once, and two lines of each.
    const bool are_both_crowded = rows_that_fit(matrix.to.offsets[1] - matrix.to.offsets[0]) <= 16;
    const Index strip = are_both_crowded ? 2 * line : line;
    // The rows of a further axis may lie in other sets. Where memory is the limit, a second pass costs more than
    // evictions do.
    if (matrix.width <= fit || rows_that_fit(offsets[fit] - offsets[0]) > fit || matrix.height < line ||
        matrix.coming != nullptr) {
        transpose_matrix<Size>(matrix);
    } else if (fit < strip) {
        transpose_staged(are_both_crowded ? transpose_matrix<Size, 16> : transpose_matrix<Size>, Size, matrix);
    } else {
        const Index rows = std::max(fit / 2, strip);
        cover(matrix.width, rows,
              [&](Index left) { transpose_matrix<Size>(matrix.part(left, 0, rows, matrix.height, Size)); });
    }
}

/// For a block whose source is contiguous from row to row, and not broadcast along them. Its columns may be listed.
template <Index Size>
void transpose_block(const Block& block) {
    const SpacedRows to(block.to.pitch, block.height);
    const SpacedRows from(block.from.step, block.columns == nullptr ? block.width : 0);
    const Loops<2, 2> places{{block.width, block.height}, {{{1, 0}, {0, 1}}}};
    const Tiling<2> parts{filled<2>(SpacedRows::capacity), filled<2>(least_transposed<Size>)};
    for_each_tile(places, parts, [&](const Offsets<2>& corner, const std::array<Index, 2>& sides) {
        const auto [x, y] = corner;
        const Rows<const std::byte> columns = block.columns == nullptr ? Rows{block.from.at(x, y), from.offsets()}
                                                                       : Rows{block.from.at(0, y), block.columns + x};
        transpose_rows<Size>({{block.to.at(x, y), to.offsets()}, columns, sides[0], sides[1], block.coming});
    });
}

} // namespace weft::detail::inline WEFT_ISA
