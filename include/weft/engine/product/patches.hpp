#pragma once

#include <weft/engine/layer/layer.hpp>

// Copies the windows of a few pixels into rows, as products take them.
namespace weft::detail {

class Patches {
public:
    /// `padding` has an element's bytes in its low end.
    Patches(const LayerArray& input, const Slides& slides, const LayerCopies& copies, std::uint32_t padding)
        : input_(input), slides_(slides), middle_(slides[0].middle()), copy_(copies.block_copy(input.element_size)),
          padding_(padding) {}

    /// Writes a row for each of `count` pixels of an output row, from `at` on. `taps` has the input's channels, and
    /// `steps` are the bytes between them in a row.
    void gather(PitchedRows to, const Shape<3>& steps, const Box<3>& taps, const LayerShape& at, Index count) const {
        const auto& [across, down] = slides_;
        const Interval wanted{taps.start[1], taps.end[1]};
        const Interval rows_inside = down.taps_inside(at[2]);
        const Index end = at[1] + count;
        for (Index x = at[1], pixels = 0; x < end; x += pixels) {
            pixels = middle_.contains(x) ? std::min(middle_.end, end) - x : 1;
            const Interval inside = across.taps_inside(x) & wanted;
            for (Index y = taps.start[2]; y < taps.end[2]; ++y) {
                const PitchedRows rows = to.from(x - at[1], (y - taps.start[2]) * steps[2]);
                const Index real = rows_inside.contains(y) ? inside.size() : 0;
                if (real < wanted.size()) {
                    move(rows, steps, {reinterpret_cast<const std::byte*>(&padding_), 0}, taps.extent(0), wanted.size(),
                         pixels);
                }
                if (real > 0) {
                    LayerShape first = at;
                    first[0] = taps.start[0];
                    first[1] = across.first(x) + inside.start * across.dilation;
                    first[2] = down.first(at[2]) + y * down.dilation;
                    move(rows.from(0, (inside.start - wanted.start) * steps[1]), steps,
                         {input_.at(first), input_.strides[0], across.stride * input_.strides[1],
                          across.dilation * input_.strides[1]},
                         taps.extent(0), real, pixels);
                }
            }
        }
    }

private:
    /// The layers of `from` are the taps along x.
    void move(PitchedRows to, const Shape<3>& steps, BlockSide<const std::byte> from, Index channels, Index taps,
              Index pixels) const {
        Block block{{to.first, steps[0], to.pitch, steps[1]}, from, input_.element_size, channels, pixels, taps};
        if (steps[1] < steps[0] || channels == 1) {
            std::swap(block.width, block.layers);
            std::swap(block.to.step, block.to.layer_stride);
            std::swap(block.from.step, block.from.layer_stride);
        }
        if (block.to.layer_stride == block.width * block.to.step &&
            block.from.layer_stride == block.width * block.from.step) {
            block.width *= std::exchange(block.layers, 1);
        }
        copy_(std::move(block)); // NOLINT(performance-move-const-arg): it is the callee's scratch.
    }

    const LayerArray& input_;
    const Slides& slides_;
    Interval middle_;
    BlockCopy copy_;
    std::uint32_t padding_;
};

} // namespace weft::detail
