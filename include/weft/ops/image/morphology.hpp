#pragma once

#include <weft/engine/stencil/masks.hpp>
#include <weft/engine/stencil/typed.hpp>
#include <weft/ops/elementwise/extremes.hpp>

namespace weft::detail::inline WEFT_ISA {

template <bool Least, class First, class... Others>
WEFT_IN_LOOP inline First extreme_of(const First& first, const Others&... others) {
    First found = first;
    ((found = Least ? weft::min(found, others) : weft::max(found, others)), ...);
    return found;
}

template <bool Least, std::size_t Size = 3, class T = std::uint8_t>
struct SquareExtreme : SlidingFilter<Size, T, T> {
    static auto across(const auto&... taps) { return extreme_of<Least>(taps...); }
    static auto down(const auto&... rows) { return extreme_of<Least>(rows...); }
};

template <bool Least, class T>
struct LineExtreme {
    using Input = T;
    using Output = T;

    static auto join(const auto& a, const auto& b) { return extreme_of<Least>(a, b); }
};

template <class Byte>
inline constexpr MorphologyLoops morphology_loops{
    {&stencil_loop<SquareExtreme<false, 3, Byte>>, &stencil_loop<SquareExtreme<true, 3, Byte>>},
    {&stencil_loop<SquareExtreme<false, 5, Byte>>, &stencil_loop<SquareExtreme<true, 5, Byte>>},
    {&stencil_loop<LineExtreme<false, Byte>>, &stencil_loop<LineExtreme<true, Byte>>}};

template <class Byte>
struct RectangleStencil {
    using Input = Byte;
    using Output = Byte;

    Morphology operation;
    Index width;
    Index height;

    Passes passes(auto& graph, const Border& border) const {
        const Rectangle* const kept = graph.keep(Rectangle(operation, width, height));
        graph.refuse(kept == nullptr ? Fault{} : kept->fault());
        return graph.is_sound() ? kept->passes(morphology_loops<Byte>, border) : Passes{};
    }
    bool operator==(const RectangleStencil&) const = default;
};

/// A small square needs only its own loop.
template <Morphology Operation, Index Width, Index Height, DataLayout Layout, class A>
auto fixed_morphology(const A& image, const Border& border) {
    if constexpr (Width == Height && (Width == 3 || Width == 5) && Operation <= Morphology::erode) {
        return filter<Layout>(FixedStencil<SquareExtreme<Operation == Morphology::erode, Width>>{}, image, border);
    } else {
        return filter<Layout>(RectangleStencil<ElementOf<A>>{Operation, Width, Height}, image, border);
    }
}

} // namespace weft::detail::inline WEFT_ISA

// The mask is a rectangle with sides of 1 to 255, centred on (width / 2, height / 2). The second step of
// an opening or closing turns it half round, so that an even one moves nothing. A border's constant takes part.
namespace weft::inline WEFT_ISA {

/// For a mask known at run time.
template <DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto morphology(const A& image, Morphology operation, Index width, Index height, const Border& border = {}) {
    return detail::filter<Layout>(detail::RectangleStencil<detail::ElementOf<A>>{operation, width, height}, image,
                                  border);
}

/// The maximum under the mask.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto dilate(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::dilate, Width, Height, Layout>(image, border);
}

/// The minimum.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto erode(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::erode, Width, Height, Layout>(image, border);
}

/// Removes bright specks smaller than the mask.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto opening(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::open, Width, Height, Layout>(image, border);
}

/// Fills dark ones.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
auto closing(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::close, Width, Height, Layout>(image, border);
}

} // namespace weft::inline WEFT_ISA
