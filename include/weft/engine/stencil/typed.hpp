#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/stencil/loops.hpp>
#include <weft/engine/stencil/stage.hpp>

// Filters in the typed layer. A *stencil* holds a filter's plain arguments, names its `Input` and `Output` elements,
// and has passes(graph, border), which keeps the passes' parameters in the graph or refuses them there.
namespace weft::detail::inline WEFT_ISA {

template <Sliding Filter>
struct FixedStencil {
    using Input = typename Filter::Input;
    using Output = typename Filter::Output;

    static Passes passes(auto& /*graph*/, const Border& border) {
        return {{{{&stencil_loop<Filter>, nullptr, Filter::size, Filter::size, border.mode,
                   constant_bits(border, std::same_as<Input, float>)}}},
                1};
    }
};

/// The image of a filter on `input`, which has `rank` axes. Only the caller's memory has real neighbours.
template <std::size_t Rank>
FilterImage image_of(Graph<Rank>& graph, const Node<Rank>& input, DataLayout layout, const BorderSize& real) {
    Argument<Rank> around{input.array, {}, Origin::memory, "the image with its neighbours"};
    Array<Rank>& array = around.array;
    const std::size_t x = x_axis_of(layout, array.rank);
    const FilterImage image{
        x,
        x == 1 ? 0 : no_axis,
        {-Index{real.left}, array.extents[x] + real.right, -Index{real.top}, array.extents[x + 1] + real.bottom}};
    graph.refuse(check_assumed_layout(layout, array.rank, array.extents[0]));
    if (!real.empty() && input.stage != nullptr) {
        graph.refuse(Fault{"the border has real neighbours; wanted none, since only a view has any"});
    } else if (!real.empty() && !array.empty()) {
        array.first += image.domain.left * array.strides[x] + image.domain.top * array.strides[x + 1];
        array.extents[x] = image.domain.width();
        array.extents[x + 1] = image.domain.height();
        graph.add(around);
    }
    return image;
}

template <class Stencil>
struct Filtering {
    [[no_unique_address]] Stencil stencil;
    DataLayout layout;
    Border border;

    template <std::size_t Rank>
    Node<Rank>* operator()(Graph<Rank>& graph, std::span<Node<Rank>* const> inputs) const {
        const FilterImage image = image_of(graph, *inputs[0], layout, border.neighbours);
        const Passes passes = stencil.passes(graph, border);
        constexpr Index between = requires { Stencil::has_shorts; } ? 2 : sizeof(typename Stencil::Input);
        return add_filter(graph, passes, image,
                          block_copies<sizeof(typename Stencil::Input), between, sizeof(typename Stencil::Output)>,
                          inputs[0]);
    }

    bool operator==(const Filtering& other) const {
        return are_equal(stencil, other.stencil) && layout == other.layout && border == other.border;
    }
};

template <DataLayout Layout, class Stencil, class A>
auto filter(const Stencil& stencil, const A& image, const Border& border) {
    return staged<typename Stencil::Output, facts<A>.rank>(Filtering<Stencil>{stencil, Layout, border}, image);
}

template <class A>
inline constexpr bool has_bytes = [] {
    static_assert(std::same_as<ElementOf<A>, std::uint8_t>,
                  "this filter takes only bytes: write weft::cast<std::uint8_t>(image), after scaling it to 0 to 255");
    return true;
}();

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// What a filter takes: any expression of u8. At rank 2 it is {width, height}. Above, it is {channels, width, height,
/// batch...}, or {width, height, batch...} if the filter's Layout is NCHW. Over 4 channels need the Layout named.
template <class A>
concept ByteImage = OfRank<A, 2> && detail::has_bytes<A>;

} // namespace weft::inline WEFT_ISA
