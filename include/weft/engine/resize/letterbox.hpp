#pragma once

#include <weft/core/letterbox.hpp>
#include <weft/core/mapping/padding.hpp>
#include <weft/engine/movement/stage.hpp>

namespace weft::detail {

/// Surrounds an image, which lies at `inner` of `size`, with one element.
template <std::size_t Rank>
Node<Rank>* add_margins(Graph<Rank>& graph, const CopyEngine<Rank>& copies, std::size_t x, ImageRegion inner,
                        ImageSize size, Node<Rank>* image, Node<Rank>* element) {
    if (inner.size() == size) {
        return image;
    }
    std::array<Margins, Rank> margins{};
    margins[x] = {inner.x, size.width - inner.x - inner.width};
    margins[x + 1] = {inner.y, size.height - inner.y - inner.height};
    const std::array inputs{image, element};
    return add_movement<Rank>(graph, copies, Padding<Rank>(image->array.extents, margins, PaddingMode::CONSTANT),
                              inputs);
}

} // namespace weft::detail
