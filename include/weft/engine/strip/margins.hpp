#pragma once

#include <weft/core/border.hpp>

#include <cstring>

// Writes a border on both sides of a row of pixels.
namespace weft::detail {

/// Repeats the first `length` bytes until there are `total`.
inline void repeat_bytes(std::byte* row, Index length, Index total) {
    for (; length < total; length *= 2) {
        std::memcpy(row + length, row, static_cast<std::size_t>(std::min(length, total - length)));
    }
}

/// The part of a row that lies in the image, and the margins that a mask needs beside it. All are in pixels.
struct RowMargins {
    BorderMode mode;
    Index channels;
    Index before;
    /// If a margin reflects beyond this, it is the image's width.
    Index inside;
    Index after;

    /// `row` is the first pixel inside. `constant` is one channel, of `size` bytes.
    template <class = void>
    void write(std::byte* row, Index size, const void* constant) const;

private:
    template <std::size_t Unit>
    static void copy_units(std::byte* to, Index to_step, const std::byte* from, Index from_step, Index count) {
        for (Index k = 0; k < count; ++k) {
            std::memcpy(to + k * to_step, from + k * from_step, Unit);
        }
    }

    template <std::size_t Unit>
    void write_units(std::byte* row, Index pixel, const void* constant) const {
        std::byte* const last = row + (inside - 1) * pixel;
        if (mode == BorderMode::REFLECT_101 && inside > 1) {
            reflect<Unit>(row, -pixel, before);
            reflect<Unit>(last, pixel, after);
        } else {
            fill<Unit>(row - before * pixel, before, pixel, row, constant);
            fill<Unit>(last + pixel, after, pixel, last, constant);
        }
    }

    /// Beyond the mirror image, the margin goes on by mirroring itself.
    template <std::size_t Unit>
    void reflect(std::byte* edge, Index outward, Index count) const {
        for (Index done = 0; done < count; done += inside - 1) {
            std::byte* const mirror = edge + done * outward;
            for (Index place = 0; place < magnitude_of(outward); place += Index{Unit}) {
                copy_units<Unit>(mirror + outward + place, outward, mirror - outward + place, -outward,
                                 std::min(count - done, inside - 1));
            }
        }
    }

    template <std::size_t Unit>
    void fill(std::byte* to, Index count, Index pixel, const std::byte* edge, const void* constant) const {
        const Index singly = std::min<Index>(count, 16);
        for (Index place = 0; place < pixel; place += Index{Unit}) {
            const auto* const from =
                mode == BorderMode::CONSTANT ? static_cast<const std::byte*>(constant) : edge + place;
            copy_units<Unit>(to + place, pixel, from, 0, singly);
        }
        repeat_bytes(to, singly * pixel, count * pixel);
    }
};

template <class>
void RowMargins::write(std::byte* row, Index size, const void* constant) const {
    if (before + after == 0) {
        return;
    }
    // The unit of the copies divides a pixel, and for a constant is a channel.
    const Index bytes = mode == BorderMode::CONSTANT ? size : size * channels;
    if (bytes % 8 == 0) {
        write_units<8>(row, size * channels, constant);
    } else if (bytes % 4 == 0) {
        write_units<4>(row, size * channels, constant);
    } else if (bytes % 2 == 0) {
        write_units<2>(row, size * channels, constant);
    } else {
        write_units<1>(row, size * channels, constant);
    }
}

#ifdef WEFT_LINKED
extern template void RowMargins::write(std::byte*, Index, const void*) const;
#endif

} // namespace weft::detail
