#pragma once

#include <weft/engine/colour/planes.hpp>
#include <weft/engine/graph/graph.hpp>

// Feeds a compiled demosaic. The borders reflect about their last pixel, which keeps the pattern.
namespace weft::detail {

struct Mosaic {
    BayerPattern pattern;
    ImageSize size;

    /// Of a coordinate from -1 to `length`.
    static constexpr Index reflected(Index at, Index length) { return at < 0 ? 1 : at - (at == length ? 2 : 0); }

    constexpr PixelBox around(const PixelBox& box) const {
        return {std::max<Index>(box.left - 1, 0), std::min(box.right + 1, size.width), std::max<Index>(box.top - 1, 0),
                std::min(box.bottom + 1, size.height)};
    }

    constexpr Fault check() const {
        return std::min(size.width, size.height) < 2
                   ? Fault{"the mosaic is {} by {}; wanted sides of at least 2", {size.width, size.height}}
                   : check_choice(pattern);
    }
};

struct MosaicLoop {
    Index channels;
    Index lanes;
    /// Rows are dense. The box is at least `lanes` wide, and the columns beside it can be read.
    void (*run)(const Mosaic& mosaic, const Pixels& to, const Pixels& from, const PixelBox& box);
};

/// By ChannelOrder.
using MosaicLoops = std::array<MosaicLoop, 4>;

/// For elements of `Size` bytes. `x` is the input's axis, as `image_in` takes it.
template <std::size_t Rank, Index Size>
class MosaicStage final : public Stage<Rank> {
public:
    MosaicStage(const MosaicLoop& loop, const Mosaic& mosaic, std::size_t x)
        : Stage<Rank>({.effort = 2, .whole_axes = 1, .row_axes = 2, .input_row_axes = x + 1}), loop_(loop),
          mosaic_(mosaic), x_(x) {}

    void run(const StageRun<Rank>& run) const override {
        const PixelBox box = pixels_of(run.box);
        for_each_image(run.box, 1, [&](const Shape<Rank>& at) {
            const Pixels to = image_in(run.outputs[0], 1, at, 1);
            const Pixels from = image_in(run.inputs[0], x_, at, 1);
            split_columns(
                box, std::max<Index>(box.left, 1), std::min(box.right, mosaic_.size.width - 1), loop_.lanes,
                loop_.lanes, [&](const PixelBox& part) { loop_.run(mosaic_, to, from, part); },
                [&](const PixelBox& part) { run_in_tiles(to, from, part); });
        });
    }

    Box<Rank> needs(std::size_t /*k*/, Box<Rank> box, typename Stage<Rank>::Inputs /*inputs*/) const override {
        return box_around(mosaic_.around(pixels_of(box)), 1, x_, box, 1);
    }

private:
    static PixelBox pixels_of(const Box<Rank>& box) { return {box.start[1], box.end[1], box.start[2], box.end[2]}; }

    void run_in_tiles(const Pixels& to, const Pixels& from, const PixelBox& box) const {
        const PixelBox read = mosaic_.around(box);
        std::array<PixelTile, 2> tiles;
        const Pixels tile = tiles[0].from(box.left - 1, read.top, 1, Size);
        const Pixels result = tiles[1].from(box.left, box.top, loop_.channels, Size);
        for (Index x = box.left - 1; x <= box.right; ++x) {
            const Pixels column = from.moved(Mosaic::reflected(x, mosaic_.size.width), 0);
            for (Index y = read.top; y < read.bottom; ++y) {
                std::memcpy(tile.moved(x, y).first, column.moved(0, y).first, Size);
            }
        }
        loop_.run(mosaic_, result, tile, {box.left, box.left + loop_.lanes, box.top, box.bottom});
        copy_pixels<Size>(to, result, loop_.channels, box);
    }

    MosaicLoop loop_;
    Mosaic mosaic_;
    std::size_t x_;
};

} // namespace weft::detail
