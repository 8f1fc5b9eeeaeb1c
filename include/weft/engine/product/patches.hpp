#pragma once

#include <weft/engine/layer/layer.hpp>

// Copies the windows of a few pixels into rows, as products take them.
namespace weft::detail {

class Patches {
public:
    /// `padding` has an element's bytes in its low end.
    Patches(const TensorArray& input, const Slides& slides, const TensorCopies& copies, std::uint32_t padding)
        : input_(input), slides_(slides), middle_(slides[0].middle()), copy_(copies.block_copy(input.element_size)),
          padding_(padding) {}

    /// Writes a row for each of `count` pixels of an output row, from `at` on. `taps` has the input's channels, and
    /// `steps` are the bytes between them in a row, which has no gaps.
    void gather(PitchedRows to, const Shape<3>& steps, const Box<3>& taps, const TensorExtents& at, Index count) const {
        const auto& [across, down] = slides_;
        const Interval rows = down.taps_inside(at[2]) & Interval{taps.start[2], taps.end[2]};
        const Index size = input_.element_size;
        const Index end = at[1] + count;
        for (Index x = at[1], pixels = 0; x < end; x += pixels) {
            pixels = middle_.contains(x) ? std::min(middle_.end, end) - x : 1;
            const Interval columns = across.taps_inside(x) & Interval{taps.start[1], taps.end[1]};
            std::byte* const patch = to.at(x - at[1]);
            if (columns.size() < taps.extent(1) || rows.size() < taps.extent(2)) {
                copy_({{patch, size, to.pitch},
                       {reinterpret_cast<const std::byte*>(&padding_), 0},
                       size,
                       taps.count(),
                       pixels});
            }
            if (columns.size() > 0 && rows.size() > 0) {
                TensorExtents first = at;
                first[0] = taps.start[0];
                first[1] = across.first(x) + columns.start * across.dilation;
                first[2] = down.first(at[2]) + rows.start * down.dilation;
                move({patch + (columns.start - taps.start[1]) * steps[1] + (rows.start - taps.start[2]) * steps[2],
                      to.pitch},
                     steps, input_.at(first), {taps.extent(0), columns.size(), rows.size()}, pixels);
            }
        }
    }

private:
    void move(PitchedRows to, const Shape<3>& steps, const std::byte* from, const Shape<3>& taps, Index pixels) const {
        const auto& [across, down] = slides_;
        const Index row_step = down.dilation * input_.strides[2];
        Block block{{to.first, steps[0], to.pitch, steps[1]},
                    {from, input_.strides[0], across.stride * input_.strides[1], across.dilation * input_.strides[1]},
                    input_.element_size,
                    taps[0],
                    pixels,
                    taps[1]};
        if (steps[1] < steps[0] || taps[0] == 1) {
            std::swap(block.width, block.layers);
            std::swap(block.to.step, block.to.layer_stride);
            std::swap(block.from.step, block.from.layer_stride);
        }
        Index rows = taps[2];
        // Where a row of the window is one run, the layers are free to take its rows.
        if (block.layers == 1 || (block.to.layer_stride == block.width * block.to.step &&
                                  block.from.layer_stride == block.width * block.from.step)) {
            block.width *= std::exchange(block.layers, std::exchange(rows, 1));
            block.to.layer_stride = steps[2];
            block.from.layer_stride = row_step;
        }
        for (Index y = 0; y < rows; ++y) {
            Block row = block;
            row.to.first += y * steps[2];
            row.from.first += y * row_step;
            copy_(std::move(row)); // NOLINT(performance-move-const-arg): it is the callee's scratch.
        }
    }

    const TensorArray& input_;
    const Slides& slides_;
    Interval middle_;
    BlockCopy copy_;
    std::uint32_t padding_;
};

} // namespace weft::detail
