#pragma once

#include <weft/engine/layer/layer.hpp>

// What the depthwise engine asks of its loops. It takes the layers in which each channel has only its own window:
// depthwise convolutions and pooling. Lanes take channels, and taps outside the image are left out.
namespace weft::detail {

/// A mean of codes, less the input's zero point, times the factor, plus the output's.
struct Recoding {
    Codes input;
    Codes output;
    float factor = 1;
};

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
    /// Null for none.
    const std::byte* bias = nullptr;
    Clamp clamp;
    /// Of one of codes: what the input's zero point adds to each sum, or null, and the zero point that the weights
    /// still have.
    const std::byte* excess = nullptr;
    std::int32_t weight_zero = 0;

    /// Of a pooling: the rows that an average counts, or 0 for a sum.
    Index counted_rows = 0;
    bool counts_padding = false;
    Recoding recoding;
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

/// The codes of as many rows as a word holds become one row of words, for each of `pixels` runs of `width` channels.
struct WordPacking {
    PitchedRows to;
    /// A null row has its `filler` throughout.
    std::array<const std::byte*, 4> from;
    Index from_pitch;
    std::array<std::uint8_t, 4> filler;
    Index width;
    Index pixels;
    /// Codes are flipped, fillers too, and if they have 16 bits in a word they then lose `zero`.
    std::uint8_t flip;
    std::int32_t zero = 0;
};

struct DepthwiseLoops {
    Index register_bytes;
    ChannelRule weighted;
    /// For codes.
    void (*interleave)(const WordPacking&) = nullptr;
};

enum class PoolingRule { greatest, sum, squares, greatest_u8, greatest_s8, mean_of_codes, index_of_greatest };

struct PoolingLoops {
    Index register_bytes;
    ChannelRule rule;
    bool can_fold;
};

} // namespace weft::detail
