#pragma once

#include <weft/core/layout_options.hpp>
#include <weft/engine/assign.hpp>
#include <weft/engine/stencil/loops.hpp>
#include <weft/engine/stencil/plane.hpp>
#include <weft/engine/stencil/stage.hpp>

// Filters in the typed layer. A *stencil* holds a filter's plain arguments, names its `Input` and `Output` elements,
// and has passes(arena, outside).
namespace weft::detail::inline WEFT_ISA {

/// What stencils start from.
template <class In, class Out = In>
struct StencilOf {
    using Input = In;
    using Output = Out;

    bool operator==(const StencilOf&) const = default;
};

template <Sliding Filter>
struct FixedStencil {
    using Input = typename Filter::Input;
    using Output = typename Filter::Output;

    static Passes passes(Arena& arena, const Outside& outside) {
        return {arena, StencilPass<>(stencil_loop<Filter>, nullptr, {Filter::size, Filter::size}, outside)};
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
        using In = typename Stencil::Input;
        const FilterImage image = image_of(graph, *inputs[0], layout, border.neighbours);
        graph.refuse(check_border(border, data_type_of<In>));
        const Passes passes = graph.is_sound() ? stencil.passes(graph.arena, {border, data_type_of<In>}) : Passes();
        Node<Rank>* const nothing = graph.refuse(passes.fault);
        constexpr Index between = requires { Stencil::has_shorts; } ? 2 : sizeof(In);
        constexpr BlockCopies copies = block_copies<sizeof(In), between, sizeof(typename Stencil::Output)>;
        return graph.is_sound() ? add_filter(graph, passes, image, copies, inputs[0]) : nothing;
    }

    bool operator==(const Filtering& other) const {
        return are_equal(stencil, other.stencil) && layout == other.layout && border == other.border;
    }
};

template <DataLayout Layout, class Stencil, class A>
auto filter(const Stencil& stencil, const A& image, const Border& border) {
    return staged<typename Stencil::Output, facts<A>.rank>(Filtering<Stencil>{stencil, Layout, border}, image);
}

template <class T>
concept FilterElement = OneOf<T, std::uint8_t, std::uint16_t, std::int16_t, float>;

/// What a weighted sum may be stored as.
template <class T>
concept SumElement = FilterElement<T> || std::same_as<T, std::int32_t>;

template <class T>
concept IsByte = std::same_as<T, std::uint8_t>;

template <class A>
inline constexpr bool has_filter_elements = [] {
    static_assert(FilterElement<ElementOf<A>>, "filters take u8, u16, s16 and float: write weft::cast<float>(image)");
    return true;
}();

/// Masks are borrowed, so equal ones lie in the same place.
template <class T, std::size_t Rank>
bool is_same_view(const View<T, Rank>& a, const View<T, Rank>& b) {
    return a.data() == b.data() && a.extents() == b.extents() && a.byte_strides() == b.byte_strides();
}

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// What a filter takes: any expression of u8, u16, s16 or float. At rank 2 it is {width, height}. Above, it is
/// {channels, width, height, batch...}, or {width, height, batch...} if the filter's Layout is NCHW. Over 4 channels
/// need the Layout named.
template <class A>
concept FilterableImage = OfRank<A, 2> && detail::has_filter_elements<A>;

} // namespace weft::inline WEFT_ISA
