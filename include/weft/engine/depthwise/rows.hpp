#pragma once

#include <weft/engine/depthwise/calls.hpp>

// Gives the depthwise loops their rows. Where a pixel's channels would fill only part of a register, the middle of a
// row is *folded*: many pixels count as the channels of one.
namespace weft::detail {

/// The bytes of one channel of the pixels that count as one.
inline constexpr Index folded_bytes = 128;
/// What a row takes of scratch.
inline constexpr Index folding_bytes = 8192;

/// A fold computes the windows that a stride passes over too.
constexpr bool is_worth_folding(Index pixel_bytes, Index register_bytes, Index stride) {
    return pixel_bytes < register_bytes && pixel_bytes * stride <= register_bytes;
}

/// Runs the rows of one box.
class ChannelPass {
public:
    /// `fold` pixels may count as one, or with 0 none. Weights and bias are repeated as often.
    ChannelPass(ChannelRule rule, const Slide& x, const TensorCopies& copies, Index fold, std::byte* scratch)
        : rule_(rule), copies_(copies), fold_(fold), scratch_(scratch) {
        const auto fits = [&](const ChannelLoop& loop) {
            return loop.size == 0 || (loop.size == x.size && loop.stride == x.stride && x.dilation == 1);
        };
        loop_ = &*std::ranges::find_if(rule, fits);
    }

    void run(const ChannelRow& row) const {
        const Interval middle =
            fold_ > 0 && row.pixel_step == row.bytes && row.height > 0 ? row.x.middle() & row.outputs : Interval();
        if (middle.size() < 8) {
            loop_->run(row);
            return;
        }
        run_part(row, {row.outputs.start, middle.start});
        const Index most = folding_bytes / (row.bytes * row.x.stride);
        for (Index x = middle.start; x < middle.end; x += most) {
            run_folded(row, x, std::min(most, middle.end - x));
        }
        run_part(row, {middle.end, row.outputs.end});
    }

private:
    void run_part(ChannelRow row, Interval outputs) const {
        if (outputs.size() > 0) {
            row.to = row.to.from(outputs.start - row.outputs.start);
            row.outputs = outputs;
            loop_->run(row);
        }
    }

    void run_folded(const ChannelRow& row, Index x, Index count) const {
        const Index places = (count - 1) * row.x.stride + 1;
        std::byte* const to = row.to.at(x - row.outputs.start);
        const bool is_direct = row.x.stride == 1 && row.to.pitch == row.bytes;
        ChannelRow folded = row;
        folded.from += row.x.first(x) * row.pixel_step;
        folded.x = {too_large / 2, row.x.size};
        folded.pixel_step = folded.bytes = fold_ * row.bytes;
        folded.to = {is_direct ? to : scratch_, folded.bytes};
        folded.outputs = {0, places / fold_};
        rule_.back().run(folded);
        if (places % fold_ > 0) {
            folded.to = folded.to.from(places / fold_);
            folded.outputs = {places / fold_, places / fold_ + 1};
            folded.bytes = places % fold_ * row.bytes;
            rule_.back().run(folded);
        }
        if (!is_direct) {
            copies_.block_copy(row.bytes)({{to, row.to.pitch}, {scratch_, row.bytes * row.x.stride}, row.bytes, count});
        }
    }

    ChannelRule rule_;
    const ChannelLoop* loop_;
    const TensorCopies& copies_;
    Index fold_;
    std::byte* scratch_;
};

/// A row of a box that reads the input where it lies. `place_row` says which.
inline ChannelRow row_over(const TensorArray& input, const Slides& slides, const TensorBox& box) {
    ChannelRow row;
    row.pixel_step = input.strides[1];
    row.tap_step = slides[0].dilation * row.pixel_step;
    row.row_step = slides[1].dilation * input.strides[2];
    row.x = slides[0];
    row.outputs = interval_of(box, 1);
    row.bytes = box.extent(0) * input.element_size;
    return row;
}

/// Makes it output row y of the image at that address, and returns the first row of the window that lies inside.
inline Index place_row(ChannelRow& row, const std::byte* image, Index pitch, const Slide& down, Index y) {
    const Interval taps = down.taps_inside(y);
    row.height = row.x.read_by(row.outputs).size() == 0 ? 0 : taps.size();
    row.from = row.height == 0 ? nullptr : image + (down.first(y) + taps.start * down.dilation) * pitch;
    return row.height == 0 ? 0 : taps.start;
}

} // namespace weft::detail
