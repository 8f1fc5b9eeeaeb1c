#pragma once

#include <weft/engine/copy/runs.hpp>
#include <weft/simd/transpose.hpp>

// Matrix transposes, tiled in registers.
namespace weft::detail::inline WEFT_ISA {

/// The rows on one side of a transpose. They are listed, so that they may span several axes.
template <class Byte>
struct Rows {
    Byte* first;
    const Index* offsets;

    Byte* operator[](Index row) const { return first + offsets[row]; }
    Rows from_row(Index row, Index bytes_in) const { return {first + bytes_in, offsets + row}; }
};

/// `height` contiguous rows of `width` elements to write, from `width` contiguous rows of `height`.
struct MatrixCopy {
    Rows<std::byte> to;
    Rows<const std::byte> from;
    Index width;
    Index height;
    /// Null unless the copy outgrows the caches.
    ComingLines* coming = nullptr;

    /// The part that starts at (x, y), for elements of `size` bytes.
    MatrixCopy part(Index x, Index y, Index part_width, Index part_height, Index size) const {
        return {to.from_row(y, x * size), from.from_row(x, y * size), part_width, part_height, coming};
    }
};

/// The shortest side that transpose_matrix takes.
constexpr Index least_transposed_bytes(Index size) { return size <= 2 ? 8 : 16; }
template <Index Size>
inline constexpr Index least_transposed = least_transposed_bytes(Size) / Size;

template <Index Size, class Transpose>
[[gnu::noinline, gnu::flatten]] void transpose_with(const MatrixCopy& matrix) {
    ComingLines coming = matrix.coming == nullptr ? ComingLines{} : *matrix.coming;
    cover(matrix.height, Transpose::columns, [&, to = matrix.to, from = matrix.from, width = matrix.width](Index y) {
        const std::byte* const from_first = simd::opaque(from.first + y * Size);
        const Index* const to_offsets = simd::opaque(to.offsets + y);
        cover(width, Transpose::rows, [&](Index x) {
            std::byte* const to_first = simd::opaque(to.first + x * Size);
            const Index* const from_offsets = simd::opaque(from.offsets + x);
            coming.fetch<(Transpose::rows * Transpose::columns * Size + 31) / 32>();
            Transpose::run([&](std::size_t j) { return to_first + to_offsets[j]; },
                           [&](std::size_t i) { return from_first + from_offsets[i]; });
        });
    });
    if (matrix.coming != nullptr) {
        *matrix.coming = coming;
    }
}

/// Uses the largest tile that fits, up to one that writes `Written` bytes of a row and reads `Read`. A tile has 16
/// registers at most.
template <Index Size, Index Read = simd::register_bytes, Index Written = (Size >= 4 ? 32 : Index{simd::register_bytes})>
void transpose_matrix(const MatrixCopy& matrix) {
    constexpr Index least = least_transposed_bytes(Size);
    if constexpr (Written > least) {
        if (matrix.width * Size < Written) {
            transpose_matrix<Size, Read, Written / 2>(matrix);
            return;
        }
    }
    if constexpr (Read > least) {
        if (matrix.height * Size < Read) {
            transpose_matrix<Size, Read / 2, std::min(Written, Read)>(matrix);
            return;
        }
    }
    transpose_with<Size, simd::Transpose<Size, Written, Written / Size <= 16 ? Read : 16>>(matrix);
}

/// The offsets of rows that are an equal distance apart.
class SpacedRows {
public:
    static constexpr Index capacity = 256;

    [[gnu::noinline]] SpacedRows(Index pitch, Index count) {
        constexpr std::size_t step = 8;
        constexpr std::size_t lanes = simd::register_bytes / sizeof(Index);
        auto offsets = generate<step / lanes>([&](std::size_t i) {
            typename simd::VectorOf<Index>::type part{};
            repeat<lanes>([&](std::size_t lane) { part[lane] = static_cast<Index>(i * lanes + lane) * pitch; });
            return part;
        });
        for (std::size_t row = 0; std::cmp_less(row, std::min(count, capacity)); row += step) {
            repeat<step / lanes>([&](std::size_t i) {
                std::memcpy(&offsets_[row + i * lanes], &offsets[i], simd::register_bytes);
                offsets[i] += Index{step} * pitch;
            });
        }
    }
    const Index* offsets() const { return offsets_.data(); }

private:
    std::array<Index, capacity> offsets_;
};

} // namespace weft::detail::inline WEFT_ISA
