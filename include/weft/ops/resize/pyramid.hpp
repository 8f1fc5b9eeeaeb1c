#pragma once

#include <weft/engine/resize/pyramid.hpp>
#include <weft/engine/resize/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

struct LevelDown {
    template <std::size_t Rank>
    Node<Rank>* add(Graph<Rank>& graph, const Resizer<Rank>& resizer, std::span<Node<Rank>* const> inputs) const {
        const ImageSize given = resizer.size_of(*inputs[0]);
        return resizer.add_resize(graph, inputs[0],
                                  resizer.plan_for(*inputs[0], halving_of(given.width), halving_of(given.height)));
    }

    bool operator==(const LevelDown&) const = default;
};

struct LevelUp {
    std::optional<ImageSize> size;

    template <std::size_t Rank>
    Node<Rank>* add(Graph<Rank>& graph, const Resizer<Rank>& resizer, std::span<Node<Rank>* const> inputs) const {
        const ImageSize given = resizer.size_of(*inputs[0]);
        const ImageSize doubled = size.value_or(ImageSize(2 * given.width, 2 * given.height));
        if (const Fault fault = check_doubled(given, doubled)) {
            return graph.refuse(fault);
        }
        return resizer.add_resize(graph, inputs[0],
                                  resizer.plan_for(*inputs[0], doubling_of(given.width, doubled.width),
                                                   doubling_of(given.height, doubled.height)));
    }

    bool operator==(const LevelUp&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

// The steps of a Gaussian pyramid, with OpenCV's results: exact for integers, and rounded once, halves up.
namespace weft::inline WEFT_ISA {

/// pyrDown: the 5 by 5 Gaussian, reflected at the edges, at every second pixel. Sides are halved, rounding up.
template <DataLayout Layout = DataLayout::UNKNOWN, ResizableImage A>
auto pyramid_down(const A& image) {
    return detail::resized<Layout, detail::pyramid_methods<detail::ElementOf<A>>>(detail::LevelDown{}, image);
}

/// pyrUp: twice the size, or that of the level above, whose sides may be one less.
template <DataLayout Layout = DataLayout::UNKNOWN, ResizableImage A>
auto pyramid_up(const A& image, std::optional<ImageSize> size = std::nullopt) {
    return detail::resized<Layout, detail::pyramid_methods<detail::ElementOf<A>>>(detail::LevelUp{size}, image);
}

} // namespace weft::inline WEFT_ISA
