#pragma once

#include <weft/engine/copy/matrix.hpp>

// A transpose comes back to each line of its source several times. Rows that are a large power of two apart share a few
// cache sets and evict each other in between, so they are first copied to rows that do not.
namespace weft::detail::inline WEFT_ISA {

inline constexpr Index line_bytes = simd::cache_line_bytes;

using MatrixTranspose = void (*)(const Rows<std::byte>&, const Rows<const std::byte>&, Index, Index);

/// How many rows a first-level cache of eight ways holds a line of each of.
constexpr Index rows_that_fit(Index pitch) {
    constexpr Index way_bytes = 4096;
    const Index apart = pitch | way_bytes;
    return 8 * way_bytes >> std::countr_zero(static_cast<std::uint64_t>(apart));
}

/// Like `transpose`, which it calls on tiles, for elements of `size` bytes and source rows of a cache line or more.
template <Index Bytes>
[[gnu::noinline, gnu::flatten]] void transpose_staged(MatrixTranspose transpose, Index size, const Rows<std::byte>& to,
                                                      const Rows<const std::byte>& from, Index width, Index height) {
    alignas(line_bytes) std::array<std::byte, Bytes> buffer;
    const Index run = std::min<Index>(height * size, size == 1 ? 128 : 256);
    const Index pitch = round_up(run, line_bytes) | line_bytes;
    const Index rows = std::min(width, std::max<Index>(Bytes / pitch / 64 * 64, 32));
    const auto offsets = spaced_offsets<simd::register_bytes>(pitch);
    cover(height * size, run, [&](Index top) {
        cover(width, rows, [&](Index left) {
            for (Index row = 0; row < rows; ++row) {
                cover(run, line_bytes,
                      [to_row = buffer.data() + row * pitch, from_row = from[left + row] + top](Index x) {
                          move_bytes<line_bytes>(to_row + x, from_row + x);
                      });
            }
            transpose(to.from_row(top / size, left * size), {buffer.data(), offsets.data(), pitch}, rows, run / size);
        });
    });
}

/// It takes up to `Bytes` of the stack.
template <std::size_t Size, Index Bytes = 24576>
void transpose_any_rows(const Rows<std::byte>& to, const Rows<const std::byte>& from, Index width, Index height) {
    constexpr Index line = line_bytes / Index{Size};
    const Index fit = rows_that_fit(from.offsets[1] - from.offsets[0]);
    if (width <= fit || height < line) {
        transpose_matrix<Size>(to, from, width, height);
    } else if (fit < line) {
        transpose_staged<Bytes>(transpose_matrix<Size>, Size, to, from, width, height);
    } else {
        const Index rows = std::max(fit / 2, line);
        cover(width, rows, [&](Index left) {
            transpose_matrix<Size>(to.from_row(0, left * Index{Size}), from.from_row(left, 0), rows, height);
        });
    }
}

} // namespace weft::detail::inline WEFT_ISA
