#pragma once

#include <weft/engine/copy/stage.hpp>
#include <weft/engine/resize/plan.hpp>

// The resize engine: gives compiled loops the rows of each image. An image is on axes `x` and x + 1, after its
// channels if x is 1. Every other axis is a batch.
namespace weft::detail {

constexpr StageTraits resize_traits(std::size_t x) {
    return {.wanted_rows = 8, .effort = 3, .whole_axes = x + 1, .row_axes = x + 1, .input_row_axes = x + 1};
}

/// Calls body(corner, rows) for each image in a box. The corner is its pixel (0, 0).
template <std::size_t Rank, class Body>
void for_each_resized(const Box<Rank>& box, std::size_t x, const Body& body) {
    auto tile = filled<Rank>(1);
    std::fill_n(tile.begin(), x + 2, too_large);
    for_each_part(box, tile, [&](const Box<Rank>& image) {
        body(image.with(x + 1, 0, 0).start, Interval{image.start[x + 1], image.end[x + 1]});
    });
}

template <std::size_t Rank>
class ResizeStage final : public Stage<Rank> {
public:
    ResizeStage(const ResizePlan& plan, const ResizeMethods& methods, std::size_t x)
        : Stage<Rank>(resize_traits(x)), plan_(plan), x_(x) {
        plan_.method = methods.best_for(plan);
        this->traits.skipping_axis = plan.y.skips_pixels() ? x + 1 : no_axis;
        // Taller bands cost less to drive, if the rows that they read still fit the cache.
        this->traits.wanted_rows *= plan.y.skips_pixels() || plan.y.inputs <= 3 * plan.y.outputs ? 2 : 1;
    }

    Index prepare(Arena& arena) const override { return plan_.method->prepare(plan_, arena); }

    void run(const StageRun<Rank>& run) const override {
        const Array<Rank>& to = run.outputs[0];
        const Array<Rank>& from = run.inputs[0];
        for_each_resized(run.box, x_, [&](const Shape<Rank>& corner, Interval rows) {
            plan_.method->run(
                plan_, {to.at(corner), to.strides[x_ + 1], from.at(corner), from.strides[x_ + 1], rows, run.scratch});
        });
    }

    Box<Rank> needs(std::size_t /*k*/, Box<Rank> box, typename Stage<Rank>::Inputs /*inputs*/) const override {
        const Interval rows = plan_.y.pixels_of(plan_.y.taps({box.start[x_ + 1], box.end[x_ + 1]}));
        return box.with(x_, 0, plan_.x.extent).with(x_ + 1, rows.start, rows.end);
    }

private:
    mutable ResizePlan plan_;
    std::size_t x_;
};

/// One box of a crop-and-resize. It may reach beyond its image.
struct Crop {
    ImageRegion region;
    /// Which of a batch.
    Index image = 0;
    bool mirrors_x = false;
    bool mirrors_y = false;
};

struct CropSampling {
    Weighting weighting;
    Alignment alignment;
};

constexpr Fault check_crop(const Crop& crop, Index number, Index images) {
    const auto [x, y, width, height] = crop.region;
    if (check_size({width, height})) {
        return {"box {} is {} by {}; wanted sides from 1 to 2^30", {number, width, height}};
    }
    if (std::max(magnitude_of(x), magnitude_of(y)) > longest_side) {
        return {"box {} starts at ({}, {}); wanted a corner within 2^30 of the image's", {number, x, y}};
    }
    return crop.image < 0 || crop.image >= images
               ? Fault{"box {} is in image {}; wanted one from 0 to {}", {number, crop.image, images - 1}}
               : Fault{};
}

/// Resizes a box for each index of the output's `box_axis`, on which the input has its batch.
template <std::size_t Rank>
class CropStage final : public Stage<Rank> {
public:
    struct Part {
        ResizePlan plan;
        Index image;
    };

    CropStage(std::span<Part> parts, std::size_t x, std::size_t box_axis)
        : Stage<Rank>(resize_traits(x)), parts_(parts), x_(x), box_axis_(box_axis) {
        this->traits.whole_input = 0;
    }

    Index prepare(Arena& arena) const override {
        Index scratch = 0;
        for (Part& part : parts_) {
            scratch = std::max(scratch, part.plan.method->prepare(part.plan, arena));
        }
        return scratch;
    }

    void run(const StageRun<Rank>& run) const override {
        const Array<Rank>& to = run.outputs[0];
        const Array<Rank>& from = run.inputs[0];
        for_each_resized(run.box, x_, [&](Shape<Rank> corner, Interval rows) {
            std::byte* const output = to.at(corner);
            const Part& part = parts_[static_cast<std::size_t>(corner[box_axis_])];
            corner[box_axis_] = part.image;
            part.plan.method->run(
                part.plan, {output, to.strides[x_ + 1], from.at(corner), from.strides[x_ + 1], rows, run.scratch});
        });
    }

    Box<Rank> needs(std::size_t /*k*/, Box<Rank> /*box*/, typename Stage<Rank>::Inputs inputs) const override {
        return inputs[0]->array.box();
    }

private:
    std::span<Part> parts_;
    std::size_t x_;
    std::size_t box_axis_;
};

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

private:
    Shape<Rank> extents_of(const Node<Rank>& image, const ResizePlan& plan) const {
        Shape<Rank> extents = image.array.extents;
        extents[x] = plan.x.outputs;
        extents[x + 1] = plan.y.outputs;
        return extents;
    }
};

template <std::size_t Rank>
Node<Rank>* Resizer<Rank>::add_resize(Graph<Rank>& graph, Node<Rank>* image, const ResizePlan& plan) const {
    image = with_dense_rows(graph, *copies, image, x + 1);
    return graph.add(ResizeStage<Rank>(plan, *methods, x), {&image, 1}, extents_of(*image, plan), output_size);
}

template <std::size_t Rank>
Node<Rank>* Resizer<Rank>::add_crops(Graph<Rank>& graph, Node<Rank>* image, const ResizePlan& model, CropSampling how,
                                     std::size_t box_axis, Index count, FunctionRef<Crop(Index)> crop_at) const {
    using Part = typename CropStage<Rank>::Part;
    const std::span<Part> parts = graph.arena.make(static_cast<std::size_t>(count), Part{model, 0});
    for (Index number = 0; Part & part : parts) {
        const Crop crop = crop_at(number);
        if (const Fault fault = check_crop(crop, number++, image->array.extents[box_axis])) {
            return graph.refuse(fault);
        }
        const auto sampling = [&](const Sampling& all, Index start, Index length, bool is_mirrored) {
            return Sampling(length, all.outputs, how.weighting, how.alignment).within(all.extent, start, is_mirrored);
        };
        part.plan.x = sampling(model.x, crop.region.x, crop.region.width, crop.mirrors_x);
        part.plan.y = sampling(model.y, crop.region.y, crop.region.height, crop.mirrors_y);
        part.plan.method = methods->best_for(part.plan);
        part.image = crop.image;
    }
    Shape<Rank> extents = extents_of(*image, model);
    extents[box_axis] = count;
    image = with_dense_rows(graph, *copies, image, x + 1);
    return graph.add(CropStage<Rank>(parts, x, box_axis), {&image, 1}, extents, output_size);
}

#ifdef WEFT_LINKED
extern template class ResizeStage<engine_rank>;
extern template struct Resizer<engine_rank>;
#endif

} // namespace weft::detail
