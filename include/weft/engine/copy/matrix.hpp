#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/simd/transpose.hpp>

// Matrix transposes, tiled in registers.
namespace weft::detail::inline WEFT_ISA {

/// The rows on one side of a transpose: an equal distance apart, or listed because they span several axes. One
/// compiled loop serves both, by reading the offsets within each register tile from a table.
template <class Byte>
struct Rows {
    Byte* first;
    const Index* offsets;
    /// 0 if `offsets` lists every row. Otherwise it lists those of one register tile.
    Index pitch;

    Byte* base_at(Index row) const { return first + row * pitch; }
    const Index* offsets_at(Index row) const { return pitch == 0 ? offsets + row : offsets; }
    Byte* operator[](Index row) const { return base_at(row) + *offsets_at(row); }
    Rows from_row(Index row, Index bytes_in) const { return {base_at(row) + bytes_in, offsets_at(row), pitch}; }
};

/// The shortest side that transpose_matrix takes.
constexpr Index least_transposed_bytes(Index size) { return size <= 2 ? 8 : 16; }
template <Index Size>
inline constexpr Index least_transposed = least_transposed_bytes(Size) / Size;

template <std::size_t Size, class Transpose>
[[gnu::noinline, gnu::flatten]] void transpose_with(const Rows<std::byte> to, const Rows<const std::byte> from,
                                                    Index width, Index height, Index extra_rows = 0) {
    cover(height, Transpose::columns, [&](Index y) {
        auto to_rows = generate<Transpose::columns>([&](std::size_t j) { return to.base_at(y) + to.offsets_at(y)[j]; });
        cover(width, Transpose::rows, [&](Index x) {
            const std::byte* const base = from.base_at(x) + y * Index{Size};
            const Index* const offsets = from.offsets_at(x);
            Transpose::run([&](std::size_t j) { return to_rows[j] + x * Index{Size}; },
                           [&](std::size_t i) { return base + offsets[i]; }, static_cast<std::size_t>(extra_rows));
        });
    });
}

/// Writes `height` contiguous rows of `width` elements, reading `width` contiguous rows of `height`.
template <std::size_t Size>
void transpose_matrix(const Rows<std::byte>& to, const Rows<const std::byte>& from, Index width, Index height) {
    using Wide = simd::WideTranspose<Size>;
    constexpr Index side = Wide::columns;
    if (width >= Index{Wide::rows} && height >= side) {
        transpose_with<Size, Wide>(to, from, width, height);
    } else if (std::min(width, height) >= side) {
        if constexpr (Wide::rows > Wide::columns) {
            const Index extra_rows = simd::segments > 1 ? width - side : 0;
            transpose_with<Size, simd::SquareTranspose<Size>>(to, from, width - extra_rows, height, extra_rows);
        }
    } else if constexpr (least_transposed<Size> < side) {
        transpose_with<Size, simd::NarrowTranspose<Size>>(to, from, width, height);
    }
}

/// The offsets of the first Count of rows that are `pitch` apart.
template <std::size_t Count>
std::array<Index, Count> spaced_offsets(Index pitch) {
    std::array<Index, Count> offsets;
    Index next = 0;
    repeat<Count>([&](std::size_t row) { offsets[row] = std::exchange(next, next + pitch); });
    return offsets;
}

} // namespace weft::detail::inline WEFT_ISA
