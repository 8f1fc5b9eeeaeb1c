#pragma once

#include <weft/engine/colour/planes.hpp>
#include <weft/engine/colour/weights.hpp>
#include <weft/engine/graph/graph.hpp>

// The colour engine: gives compiled conversions whole blocks of pixels, from planes of any size and strides.
namespace weft::detail {

struct ColourLoop {
    PlaneLayout to;
    PlaneLayout from;
    Index lanes;
    /// Rows are dense. The box is at least `lanes` wide, and cuts no pair of columns that share a U and a V.
    void (*run)(const ColourWeights& weights, const Planes& to, const Planes& from, const PixelBox& box);
};

/// By ChannelOrder.
using ColourLoops = std::array<const ColourLoop*, 4>;

struct Conversion {
    const ColourLoop* loop;
    ColourWeights weights;
    /// Of the frame.
    ImageSize size;

    /// The box cuts no block of the output.
    void run(const Planes& to, const Planes& from, const PixelBox& box) const {
        const Index odd = loop->to.x_shift | loop->from.x_shift;
        const Index left = (box.left + odd) & ~odd;
        const bool is_dense = has_runs(to, loop->to) && has_runs(from, loop->from);
        split_columns(
            box, left, is_dense ? box.right & ~odd : left, loop->lanes, PixelTile::columns - 2 * (box.left & 1),
            [&](const PixelBox& part) { loop->run(weights, to, from, part); },
            [&](const PixelBox& part) { run_in_tiles(to, from, part); });
    }

    /// The pixels in these blocks of the output.
    PixelBox pixels_in(const PixelBox& blocks) const {
        const auto [channels, x_shift, y_shift] = loop->to;
        return {blocks.left << x_shift, std::min(blocks.right << x_shift, size.width), blocks.top << y_shift,
                std::min(blocks.bottom << y_shift, size.height)};
    }

    /// The pixels that a run reads.
    PixelBox whole_pairs(const PixelBox& box) const {
        const Index odd = loop->from.x_shift;
        return {box.left & ~odd, std::min((box.right + odd) & ~odd, size.width), box.top, box.bottom};
    }

private:
    static bool has_runs(const Planes& planes, const PlaneLayout& layout) {
        bool is_dense = true;
        for (std::size_t k = 0; k < layout.count(); ++k) {
            is_dense = is_dense && planes[k].has_contiguous_rows(layout.channels[k], 1);
        }
        return is_dense;
    }

    [[gnu::noinline]] void run_in_tiles(const Planes& to, const Planes& from, const PixelBox& box) const {
        const PixelBox read = whole_pairs(box);
        std::array<PixelTile, 6> tiles;
        Planes sources;
        Planes results;
        for (std::size_t k = 0; k < loop->from.count(); ++k) {
            const PixelBox part = loop->from.part_of(k, read);
            sources[k] = tiles[k].from(part.left, part.top, loop->from.channels[k]);
            copy_pixels(sources[k], from[k], loop->from.channels[k], part);
        }
        if (loop->to.x_shift == 1 && read.width() % 2 == 1) {
            // A lone last column pairs with itself.
            copy_pixels(sources[0].moved(1, 0), sources[0], loop->from.channels[0],
                        {read.right - 1, read.right, read.top, read.bottom});
        }
        for (std::size_t k = 0; k < loop->to.count(); ++k) {
            const PixelBox part = loop->to.part_of(k, read);
            results[k] = tiles[3 + k].from(part.left, part.top, loop->to.channels[k]);
        }
        loop->run(weights, results, sources,
                  {read.left, read.left + round_up(read.width(), loop->lanes), read.top, read.bottom});
        for (std::size_t k = 0; k < loop->to.count(); ++k) {
            copy_pixels(to[k], results[k], loop->to.channels[k], loop->to.part_of(k, box));
        }
    }
};

/// The axis of x in each plane, as `image_in` takes it.
struct ColourAxes {
    std::array<std::size_t, 3> outputs{1, 1, 1};
    std::array<std::size_t, 3> inputs{1, 1, 1};
};

/// Converts a frame, or the part of it from `left` and `top` on. Its boxes count the output's blocks, and it writes
/// as many planes as that has.
template <std::size_t Rank>
class ColourStage final : public Stage<Rank> {
public:
    explicit ColourStage(const Conversion& conversion, const ColourAxes& axes = {}, Index left = 0, Index top = 0)
        : Stage<Rank>({.effort = 2,
                       .whole_axes = axes.outputs[0],
                       .row_axes = axes.outputs[0] + 1,
                       .input_row_axes = axes.inputs[0] + 1}),
          conversion_(conversion), axes_(axes), left_(left), top_(top) {}

    [[gnu::flatten]] void run(const StageRun<Rank>& run) const override {
        const std::size_t x = axes_.outputs[0];
        for_each_image(run.box, x, [&](const Shape<Rank>& at) {
            Planes to;
            Planes from;
            for (std::size_t k = 0; k < run.outputs.size(); ++k) {
                to[k] = image_in(run.outputs[k], axes_.outputs[k], at, x).moved(-left_, -top_);
            }
            for (std::size_t k = 0; k < run.inputs.size(); ++k) {
                from[k] = image_in(run.inputs[k], axes_.inputs[k], at, x);
            }
            conversion_.run(to, from, pixels_of(run.box));
        });
    }

    Box<Rank> needs(std::size_t k, Box<Rank> box, typename Stage<Rank>::Inputs /*inputs*/) const override {
        const PlaneLayout& layout = conversion_.loop->from;
        return box_around(layout.part_of(k, conversion_.whole_pairs(pixels_of(box))), layout.channels[k],
                          axes_.inputs[k], box, axes_.outputs[0]);
    }

private:
    PixelBox pixels_of(const Box<Rank>& box) const {
        const std::size_t x = axes_.outputs[0];
        return conversion_.pixels_in(
            {box.start[x] + left_, box.end[x] + left_, box.start[x + 1] + top_, box.end[x + 1] + top_});
    }

    Conversion conversion_;
    ColourAxes axes_;
    Index left_;
    Index top_;
};

} // namespace weft::detail
