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
};

/// The shortest side, in elements, that transpose_matrix takes.
template <std::size_t Size>
inline constexpr Index least_transposed = simd::NarrowTranspose<Size>::columns;

template <std::size_t Size, class Transpose>
[[gnu::noinline, gnu::flatten]] void transpose_with(const Rows<std::byte> to, const Rows<const std::byte> from,
                                                    Index width, Index height) {
    cover(height, Transpose::columns, [&](Index y) {
        auto to_rows = generate<Transpose::columns>([&](std::size_t j) { return to.base_at(y) + to.offsets_at(y)[j]; });
        cover(width, Transpose::rows, [&](Index x) {
            const std::byte* const base = from.base_at(x) + y * Index{Size};
            const Index* const offsets = from.offsets_at(x);
            Transpose::run([&](std::size_t j) { return to_rows[j] + x * Index{Size}; },
                           [&](std::size_t i) { return base + offsets[i]; });
        });
    });
}

/// Writes `height` contiguous rows of `width` elements, reading `width` contiguous rows of `height`.
template <std::size_t Size>
void transpose_matrix(const Rows<std::byte>& to, const Rows<const std::byte>& from, Index width, Index height) {
    using Wide = simd::WideTranspose<Size>;
    if (width >= Index{Wide::rows} && height >= Index{Wide::columns}) {
        transpose_with<Size, Wide>(to, from, width, height);
    } else {
        transpose_with<Size, simd::NarrowTranspose<Size>>(to, from, width, height);
    }
}

/// For a block whose source is contiguous from row to row, and not broadcast along them.
template <std::size_t Size>
void transpose_block(const Block& block) {
    using Wide = simd::WideTranspose<Size>;
    auto to = generate<Wide::columns>([&](std::size_t j) { return static_cast<Index>(j) * block.to_spacing.pitch; });
    auto from = generate<Wide::rows>([&](std::size_t i) { return static_cast<Index>(i) * block.from_spacing.step; });
    transpose_matrix<Size>({block.to, to.data(), block.to_spacing.pitch},
                           {block.from, from.data(), block.from_spacing.step}, block.width, block.height);
}

} // namespace weft::detail::inline WEFT_ISA
