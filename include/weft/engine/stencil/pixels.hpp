#pragma once

#include <weft/core/block.hpp>

// One image of a filter's input or output.
namespace weft::detail {

/// Half-open ranges of pixels.
struct PixelBox {
    Index left;
    Index right;
    Index top;
    Index bottom;

    constexpr Index width() const { return right - left; }
    constexpr Index height() const { return bottom - top; }
};

/// Pixel (0, 0), and the byte strides.
struct Pixels {
    std::byte* first = nullptr;
    Index channel_step = 0;
    Index step = 0;
    Index pitch = 0;

    constexpr Pixels moved(Index x, Index y) const {
        return {first + (x * step + y * pitch), channel_step, step, pitch};
    }

    /// A pixel is a row, and a row a layer.
    constexpr BlockSide<std::byte> layers() const { return {first, channel_step, step, pitch}; }

    constexpr bool has_contiguous_rows(Index channels, Index size) const {
        return step == channels * size && (channels == 1 || channel_step == size);
    }
};

struct PlaneImages {
    /// Where the border starts.
    PixelBox domain;
    Index channels;
    Pixels input;
    std::array<Pixels, 2> outputs;

    /// From corner to corner, as many pixels as `box` has, whose channels take `size` bytes each.
    void copy_pixels(BlockCopy copy, const Pixels& to, const Pixels& from, Index size, const PixelBox& box) const {
        if (channels == 1) {
            copy({{to.first, to.step, to.pitch}, {from.first, from.step, from.pitch}, size, box.width(), box.height()});
        } else if (to.has_contiguous_rows(channels, size) && from.has_contiguous_rows(channels, size)) {
            copy({{to.first, size, to.pitch},
                  {from.first, size, from.pitch},
                  size,
                  box.width() * channels,
                  box.height()});
        } else {
            copy({to.layers(), from.layers(), size, channels, box.width(), box.height()});
        }
    }
};

} // namespace weft::detail
