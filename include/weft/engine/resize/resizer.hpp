#pragma once

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/resize/crops.hpp>

// Adds the resize engine's stages to a graph.
namespace weft::detail {

/// What resizing needs to know of its element types and layout.
template <std::size_t Rank>
struct Resizer {
    const ResizeMethods* methods;
    const CopyEngine<Rank>* copies;
    std::size_t x;
    Index output_size;

    ImageSize size_of(const Node<Rank>& image) const { return {image.array.extents[x], image.array.extents[x + 1]}; }

    /// A plan for an image's channels and elements.
    ResizePlan plan_for(const Node<Rank>& image, const Sampling& across, const Sampling& down) const {
        return {across, down, x == 1 ? image.array.extents[0] : 1, image.array.element_size};
    }

    Node<Rank>* add_resize(Graph<Rank>& graph, Node<Rank>* image, const ResizePlan& plan) const;

    /// `model` has the size and the constant; `crop_at` is asked for each of `count` boxes.
    Node<Rank>* add_crops(Graph<Rank>& graph, Node<Rank>* image, const ResizePlan& model, CropSampling how,
                          std::size_t box_axis, Index count, FunctionRef<Crop(Index)> crop_at) const;
};

template <std::size_t Rank>
Node<Rank>* Resizer<Rank>::add_resize(Graph<Rank>& graph, Node<Rank>* image, const ResizePlan& plan) const {
    image = with_dense_rows(graph, *copies, image, x + 1);
    methods->for_each_pass(plan, output_size, [&](const ResizePlan& pass, Index size) {
        image =
            graph.add(ResizeStage<Rank>(pass, x), {&image, 1}, resized_extents(image->array.extents, x, pass), size);
    });
    return image;
}

template <std::size_t Rank>
Node<Rank>* Resizer<Rank>::add_crops(Graph<Rank>& graph, Node<Rank>* image, const ResizePlan& model, CropSampling how,
                                     std::size_t box_axis, Index count, FunctionRef<Crop(Index)> crop_at) const {
    const std::span boxes = graph.arena.make(static_cast<std::size_t>(count), CropPasses(model));
    for (Index number = 0; CropPasses & box : boxes) {
        const Crop crop = crop_at(number);
        if (const Fault fault = check_crop(crop, number++, image->array.extents[box_axis])) {
            return graph.refuse(fault);
        }
        const auto sampling = [&](const Sampling& all, Index start, Index length, bool is_mirrored) {
            return Sampling(length, all.outputs, how.weighting, how.alignment).within(all.extent, start, is_mirrored);
        };
        ResizePlan plan = model;
        plan.x = sampling(model.x, crop.region.x, crop.region.width, crop.mirrors_x);
        plan.y = sampling(model.y, crop.region.y, crop.region.height, crop.mirrors_y);
        box = {plan, *methods, crop.image};
    }
    Shape<Rank> extents = resized_extents(image->array.extents, x, model);
    extents[box_axis] = count;
    image = with_dense_rows(graph, *copies, image, x + 1);
    return graph.add(CropStage<Rank>(boxes, x, box_axis), {&image, 1}, extents, output_size);
}

#ifdef WEFT_LINKED
extern template struct Resizer<engine_rank>;
#endif

} // namespace weft::detail
