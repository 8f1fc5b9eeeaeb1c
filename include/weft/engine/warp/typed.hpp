#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/copy/stage.hpp>
#include <weft/engine/expression/lowering.hpp>
#include <weft/engine/expression/operands.hpp>
#include <weft/engine/warp/locate.hpp>
#include <weft/engine/warp/sample.hpp>
#include <weft/engine/warp/stage.hpp>

// Warps in the typed layer.
namespace weft::detail::inline WEFT_ISA {

struct WarpArguments {
    Matrix3x3 matrix;
    Fault fault;
    ImageSize size;
    WarpBorder border;
    Interpolation interpolation;
    DataLayout layout;

    bool operator==(const WarpArguments& other) const {
        return matrix == other.matrix && !fault && !other.fault && size == other.size &&
               border.mode == other.border.mode && border.count == other.border.count &&
               are_same_bytes(&border.constants, &other.border.constants, sizeof(border.constants)) &&
               interpolation == other.interpolation && layout == other.layout;
    }
};

/// `plan` has its loops and `x`. The inputs are the image and any maps, which then give the size.
template <std::size_t Rank>
Node<Rank>* add_warp(Graph<Rank>& graph, const CopyEngine<Rank>& engine, WarpPlan plan, const WarpArguments& arguments,
                     std::span<Node<Rank>* const> inputs) {
    const Array<Rank>& image = inputs[0]->array;
    const Shape<Rank>& last = inputs.back()->array.extents;
    const ImageSize size = inputs.size() > 1 ? ImageSize(last[0], last[1]) : arguments.size;
    plan.matrix = arguments.matrix;
    plan.interpolation = arguments.interpolation;
    plan.border = arguments.border;
    plan.region = {0, 0, image.extents[plan.x], image.extents[plan.x + 1]};
    Shape<Rank> extents = image.extents;
    extents[plan.x] = size.width;
    extents[plan.x + 1] = size.height;
    graph.refuse(arguments.fault);
    graph.refuse(check_assumed_layout(arguments.layout, image.rank, image.extents[0]));
    graph.refuse(check_warp(plan, image.extents, image.element_size, size));
    std::array<Node<Rank>*, 3> dense{with_dense_rows(graph, engine, inputs[0], plan.x + 1)};
    for (std::size_t k = 1; k < inputs.size(); ++k) {
        if (dense[k] = inputs[k]; !is_map_for(plan, inputs[k]->array.extents, extents)) {
            graph.refuse(failure(k == 1 ? "map_x" : "map_y", " has shape ", inputs[k]->array.stated_extents(),
                                 "; wanted two maps of one width and height, then the image's batch or 1"));
        }
    }
    return graph.add(WarpStage<Rank>(plan), std::span(dense).first(inputs.size()), extents, image.element_size);
}

/// The image is on axes X and X + 1.
template <class T, std::size_t X, class Source>
struct Warping {
    WarpArguments arguments;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        WarpPlan plan;
        plan.locator = &warp_locator<Source>;
        plan.samplers = warp_samplers < T, X == 0 ? 1 : WarpBorder::most_channels > ;
        plan.x = X;
        return add_warp(graph, copy_engine_for<Rank, sizeof(T)>(), plan, arguments, inputs);
    }

    bool operator==(const Warping&) const = default;
};

template <DataLayout Layout, class Source, class A, class... Maps>
auto warped(const WarpArguments& arguments, const A& image, const Maps&... maps) {
    static_assert(OneOf<ElementOf<A>, std::uint8_t, std::uint16_t, float>,
                  "a warp takes std::uint8_t, std::uint16_t or float: write weft::cast<float>(image)");
    static_assert((std::same_as<ElementOf<Maps>, float> && ...), "maps hold floats: write weft::cast<float>(map)");
    constexpr std::size_t rank = facts<A>.rank;
    return staged<ElementOf<A>, rank>(Warping<ElementOf<A>, x_axis_of(Layout, rank), Source>{arguments}, image,
                                      maps...);
}

} // namespace weft::detail::inline WEFT_ISA
