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

struct ChannelPass {
    ChannelRule rule;
    const LayerCopies* copies;
    Slides slides;
    /// The pixels that count as one, or 0 if none may. Weights and bias are repeated as often.
    Index fold;
    std::byte* scratch;

    /// `row` has what does not depend on the place, and the weights' first row. `input` is at the first channel.
    ChannelRow placed(ChannelRow row, const LayerArray& input, const LayerBox& box, Index y) const {
        const Interval taps = slides[1].taps_inside(y);
        row.height = row.x.read_by(interval_of(box, 1)).size() == 0 ? 0 : taps.size();
        row.pixel_step = input.strides[1];
        row.tap_step = row.x.dilation * row.pixel_step;
        row.row_step = slides[1].dilation * input.strides[2];
        row.outputs = interval_of(box, 1);
        if (row.height > 0) {
            row.from = image_of(input, box) + (slides[1].first(y) + taps.start * slides[1].dilation) * input.strides[2];
            row.weights = row.weights.from(0, taps.start * row.weight_row_step);
        }
        return row;
    }

    void run(const ChannelRow& row) const {
        const Interval middle =
            fold > 0 && row.pixel_step == row.bytes && row.height > 0 ? row.x.middle() & row.outputs : Interval();
        if (middle.size() < 8) {
            run_part(row, row.outputs);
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
        const auto fits = [&](const ChannelLoop& loop) {
            return loop.size == 0 || (loop.size == row.x.size && loop.stride == row.x.stride && row.x.dilation == 1);
        };
        if (outputs.size() > 0) {
            row.to = row.to.from(outputs.start - row.outputs.start);
            row.outputs = outputs;
            std::find_if(rule.begin(), rule.end(), fits)->run(row);
        }
    }

    void run_folded(const ChannelRow& row, Index x, Index count) const {
        const Index places = (count - 1) * row.x.stride + 1;
        std::byte* const to = row.to.at(x - row.outputs.start);
        const bool is_direct = row.x.stride == 1 && row.to.pitch == row.bytes;
        ChannelRow folded = row;
        folded.from += row.x.first(x) * row.pixel_step;
        folded.x = {too_large / 2, row.x.size};
        folded.pixel_step = folded.bytes = fold * row.bytes;
        folded.to = {is_direct ? to : scratch, folded.bytes};
        folded.outputs = {0, places / fold};
        rule.back().run(folded);
        if (places % fold > 0) {
            folded.to = folded.to.from(places / fold);
            folded.outputs = {places / fold, places / fold + 1};
            folded.bytes = places % fold * row.bytes;
            rule.back().run(folded);
        }
        if (!is_direct) {
            copies->block_copy(row.bytes)({{to, row.to.pitch}, {scratch, row.bytes * row.x.stride}, row.bytes, count});
        }
    }
};

} // namespace weft::detail
