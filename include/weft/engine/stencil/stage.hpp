#pragma once

#include <weft/engine/graph/graph.hpp>
#include <weft/engine/stencil/pass.hpp>

// Runs the passes of filters on each image of an input of any rank and layout.
namespace weft::detail {

/// The image is on axes `x` and x + 1. Every other axis but the channels' is a batch.
struct FilterImage {
    std::size_t x;
    std::size_t channel;
    /// Where the border starts.
    PixelBox domain;
};

/// One pass of a filter.
template <std::size_t Rank>
class FilterStage final : public Stage<Rank> {
public:
    FilterStage(const Pass& pass, const FilterImage& image, BlockCopies copies)
        : Stage<Rank>({.wanted_rows = pass.mask.height > 9 ? std::max<Index>(4 * pass.mask.height, 256) : 16,
                       .effort = std::clamp<Index>(pass.mask.width / 2 + pass.mask.height / 2, 1, 8)}),
          pass_(&pass), image_(image), copies_{copies(pass.input_size), copies(pass.output_size)} {}

    void run(const StageRun<Rank>& run) const override {
        const auto [x, channel, domain] = image_;
        auto tile = filled<Rank>(1);
        tile[x] = tile[x + 1] = too_large;
        if (channel != no_axis) {
            tile[channel] = pass_->most_channels;
        }
        for_each_part(run.box, tile, [&](const Box<Rank>& plane) { run_plane(run, plane); });
    }

    Box<Rank> needs(std::size_t /*k*/, Box<Rank> box, typename Stage<Rank>::Inputs /*inputs*/) const override {
        const auto [x, channel, domain] = image_;
        return box
            .with(x, std::max(box.start[x] - pass_->mask.width / 2, domain.left),
                  std::min(box.end[x] + pass_->mask.width / 2, domain.right))
            .with(x + 1, std::max(box.start[x + 1] - pass_->mask.height / 2, domain.top),
                  std::min(box.end[x + 1] + pass_->mask.height / 2, domain.bottom));
    }

    Index prepare(Arena& /*arena*/, const Box<Rank>& total) const override {
        const Index channels = image_.channel == no_axis ? 1 : total.extent(image_.channel);
        return pass_->scratch_bytes(image_.domain, pixels_in(total), std::min(channels, pass_->most_channels));
    }

private:
    PixelBox pixels_in(const Box<Rank>& box) const {
        return {box.start[image_.x], box.end[image_.x], box.start[image_.x + 1], box.end[image_.x + 1]};
    }

    void run_plane(const StageRun<Rank>& run, const Box<Rank>& plane) const {
        const std::size_t x = image_.x;
        const bool has_channels = image_.channel != no_axis;
        const auto pixels_of = [&](const Array<Rank>& array) {
            return Pixels{array.at(plane.start), has_channels ? array.strides[image_.channel] : 0, array.strides[x],
                          array.strides[x + 1]}
                .moved(-plane.start[x], -plane.start[x + 1]);
        };
        const PlaneImages images{
            image_.domain,
            has_channels ? plane.extent(image_.channel) : 1,
            pixels_of(run.inputs[0]),
            {pixels_of(run.outputs[0]), run.outputs.size() > 1 ? pixels_of(run.outputs[1]) : Pixels{}}};
        pass_->run({images, pixels_in(plane), copies_, run.scratch});
    }

    const Pass* pass_;
    FilterImage image_;
    std::array<BlockCopy, 2> copies_;
};

/// Adds a stage for each pass. They must last as long as the graph.
template <std::size_t Rank>
Node<Rank>* add_filter(Graph<Rank>& graph, const Passes& passes, const FilterImage& image, BlockCopies copies,
                       Node<Rank>* input) {
    for (const Pass* const pass : passes.list()) {
        input =
            graph.add(FilterStage<Rank>(*pass, image, copies), {&input, 1}, input->array.extents, pass->output_size);
    }
    return input;
}

#ifdef WEFT_LINKED
extern template class FilterStage<engine_rank>;
extern template Node<engine_rank>* add_filter(Graph<engine_rank>&, const Passes&, const FilterImage&, BlockCopies,
                                              Node<engine_rank>*);
#endif

} // namespace weft::detail
