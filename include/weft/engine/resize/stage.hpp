#pragma once

#include <weft/engine/graph/stage.hpp>
#include <weft/engine/resize/plan.hpp>

// The resize engine: gives compiled loops the rows of each image. An image is on axes `x` and x + 1, after its
// channels if x is 1. Every other axis is a batch.
namespace weft::detail {

constexpr StageTraits resize_traits(std::size_t x) {
    return {.wanted_rows = 8, .effort = 3, .whole_axes = x + 1, .row_axes = x + 1, .input_row_axes = x + 1};
}

template <std::size_t Rank>
constexpr Shape<Rank> resized_extents(Shape<Rank> extents, std::size_t x, const ResizePlan& plan) {
    extents[x] = plan.x.outputs;
    extents[x + 1] = plan.y.outputs;
    return extents;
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
    /// The plan has its method.
    ResizeStage(const ResizePlan& plan, std::size_t x) : Stage<Rank>(resize_traits(x)), plan_(plan), x_(x) {
        this->traits.skipping_axis = plan.y.skips_pixels() ? x + 1 : no_axis;
        // Taller bands cost less to drive, but should span no more than some 64 rows of the input.
        const Index rows = std::clamp<Index>(64 * plan.y.outputs / plan.y.inputs, 2, 16);
        this->traits.wanted_rows = rows > 8 ? rows / 8 * 8 : rows;
    }

    Index prepare(Arena& arena, const Box<Rank>& /*total*/) const override {
        return plan_.method->prepare(plan_, arena);
    }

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

#ifdef WEFT_LINKED
extern template class ResizeStage<engine_rank>;
#endif

} // namespace weft::detail
