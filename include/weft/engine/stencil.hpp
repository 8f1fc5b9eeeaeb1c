#pragma once

#include <weft/engine/source.hpp>
#include <weft/engine/stencil/plane.hpp>

// The stencil engine: feeds compiled filters with bordered rows, from an input of any rank and layout.
namespace weft::detail {

/// The image is on axes `x` and x + 1. Every other axis but the channels' is a batch.
struct FilterAxes {
    std::size_t x;
    std::size_t channel = no_axis;
};

/// Writes the same non-empty box of each target. The border starts outside `domain`.
template <std::size_t Rank>
void run_filter(const Passes& passes, const Source<Rank>& input, FilterAxes axes, const PixelBox& domain,
                std::span<const Target<Rank>> targets) {
    const BasicWindow<Rank>& box = targets[0].box;
    const std::size_t y = axes.x + 1;
    const auto pixels_of = [&]<class Byte>(Byte* first, const std::array<Index, Rank>& strides) {
        return Pixels<Byte>{first, axes.channel == no_axis ? 0 : strides[axes.channel], strides[axes.x], strides[y]};
    };
    auto tile = filled<Rank>(1);
    tile[axes.x] = tile[y] = too_large;
    if (axes.channel != no_axis) {
        tile[axes.channel] = 4;
    }
    for_each_part(box, tile, [&](const BasicWindow<Rank>& plane) {
        const auto write = [&](const PixelBox& part, const Pixels<std::byte>& to) {
            Target<Rank> target{to.first, {}, plane};
            target.box.set(axes.x, {part.left, part.right});
            target.box.set(y, {part.top, part.bottom});
            target.strides[axes.x] = to.step;
            target.strides[y] = to.pitch;
            if (axes.channel != no_axis) {
                target.strides[axes.channel] = to.channel_step;
            }
            input.write(target);
        };
        PlaneInput image{domain,
                         axes.channel == no_axis ? 1 : plane[axes.channel].end() - plane[axes.channel].start(),
                         {},
                         &write,
                         [](const void* context, const PixelBox& part, const Pixels<std::byte>& to) {
                             (*static_cast<decltype(&write)>(context))(part, to);
                         }};
        std::array<Index, Rank> at = plane.corner();
        PlaneOutputs outputs;
        for (std::size_t k = 0; k < targets.size(); ++k) {
            outputs[k] = pixels_of(targets[k].address_at(at), targets[k].strides);
        }
        if (input.first != nullptr &&
            pixels_of(input.first, input.strides).has_contiguous_rows(image.channels, input.element_size)) {
            at[axes.x] = domain.left;
            at[y] = domain.top;
            image.memory = pixels_of(input.first + offset_at(at, input.strides), input.strides);
        }
        run_passes(std::span(passes.all).first(passes.count), image,
                   {plane[axes.x].start(), plane[axes.x].end(), plane[y].start(), plane[y].end()}, outputs);
    });
}

} // namespace weft::detail
