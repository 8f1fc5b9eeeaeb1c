#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/simd/transpose.hpp>

// Matrix transposes, tiled in registers.
namespace weft::detail::inline WEFT_ISA {

/// Rows an equal distance apart.
template <class Byte>
struct SpacedRows {
    Byte* first;
    Index pitch;
    Byte* operator[](Index row) const { return first + row * pitch; }
};

/// Rows anywhere: several short axes taken as one long one.
template <class Byte>
struct ListedRows {
    Byte* first;
    const Index* offsets;
    Byte* operator[](Index row) const { return first + offsets[row]; }
};

/// The shortest side, in bytes, that transpose_matrix takes.
template <std::size_t Size>
inline constexpr Index least_transposed_bytes = Size <= 2 ? 8 : 16;

template <std::size_t Size, class Transpose, class ToRows, class FromRows>
[[gnu::noinline]] void transpose_with(ToRows to, FromRows from, Index width, Index height) {
    cover(height, Transpose::columns, [&](Index y) __attribute__((always_inline)) {
        cover(width, Transpose::rows, [&](Index x) __attribute__((always_inline)) {
            Transpose::run([&](std::size_t j) { return to[y + static_cast<Index>(j)] + x * Index{Size}; },
                           [&](std::size_t i) { return from[x + static_cast<Index>(i)] + y * Index{Size}; });
        });
    });
}

/// Writes `height` contiguous rows of `width` elements, reading `width` contiguous rows of `height`.
template <std::size_t Size, class ToRows, class FromRows>
void transpose_matrix(ToRows to, FromRows from, Index width, Index height) {
    if constexpr (least_transposed_bytes<Size> < 16) {
        if (std::min(width, height) * Index{Size} < 16) {
            return transpose_with<Size, simd::SmallTranspose<Size>>(to, from, width, height);
        }
    }
    if (simd::segments > 1 && width * Index{Size} < Index{simd::register_bytes}) {
        return transpose_with<Size, simd::SquareTranspose<Size>>(to, from, width, height);
    }
    transpose_with<Size, simd::WideTranspose<Size>>(to, from, width, height);
}

} // namespace weft::detail::inline WEFT_ISA
