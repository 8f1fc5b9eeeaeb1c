#pragma once

#include <weft/engine/layer/layer.hpp>

// What the depthwise engine asks of its loops. It takes the layers in which each channel has only its own window:
// depthwise convolutions and pooling. Lanes take channels, and taps outside the image are left out.
namespace weft::detail {

/// A run of the pixels of one output row.
struct ChannelRow {
    /// Pixel 0 of the first row of the window that lies inside, and how many do.
    const std::byte* from = nullptr;
    Index height = 0;
    /// The bytes between the input's pixels, between a window's taps, and between its rows.
    Index pixel_step = 0;
    Index tap_step = 0;
    Index row_step = 0;
    Slide x;
    Interval outputs;
    /// Those of a pixel's channels.
    Index bytes = 0;
    /// A row for each output pixel.
    PitchedRows to{};

    /// Of a convolution: a row for each tap, from that first row of the window on, and the next row's distance.
    PitchedRows weights{};
    Index weight_row_step = 0;
    /// Null for none. It is s32 if the sums are to be.
    const std::byte* bias = nullptr;
    bool gives_integers = false;
    Clamp clamp;

    /// Of a pooling: the rows that an average counts, or 0 for a sum.
    Index counted_rows = 0;
    bool counts_padding = false;
    /// Of a search for maxima: the number of `from`'s element, and what a channel, a pixel and a row of the window add.
    std::uint32_t first_index = 0;
    std::array<std::uint32_t, 3> index_steps{};
};

/// For windows of so many taps side by side, at that stride. With a size of 0 it takes any.
struct ChannelLoop {
    void (*run)(const ChannelRow& row);
    Index size = 0;
    Index stride = 0;
};

/// The loops of one arithmetic. The last takes any window.
using ChannelRule = std::span<const ChannelLoop>;

/// Rows of codes that become floats, less their zero point. Each may be written as far as the end of a register.
using CodeWidening = void (*)(PitchedRows to, PitchedRows from, Index width, Index height, Codes codes);

struct DepthwiseLoops {
    Index register_bytes;
    ChannelRule weighted;
    CodeWidening widen;
};

enum class PoolingRule { greatest, sum, squares, greatest_u8, greatest_s8, index_of_greatest };

struct PoolingLoops {
    Index register_bytes;
    ChannelRule rule;
    bool can_fold;
};

} // namespace weft::detail
