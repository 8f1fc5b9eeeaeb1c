#pragma once

#include <weft/engine/stencil/typed.hpp>
#include <weft/engine/strip/join_loops.hpp>
#include <weft/engine/strip/morphology.hpp>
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

template <class T, std::size_t Size>
inline constexpr std::array square_loops{&stencil_loop<SquareExtreme<false, Size, T>>,
                                         &stencil_loop<SquareExtreme<true, Size, T>>};

template <class T>
inline constexpr MorphologyLoops morphology_loops = [] {
    MorphologyLoops loops = join_loops<T>;
    if constexpr (IsByte<T>) {
        loops.three_by_three = square_loops<T, 3>;
        loops.five_by_five = square_loops<T, 5>;
    }
    return loops;
}();

template <class T>
struct RectangleStencil : StencilOf<T> {
    Morphology operation;
    Index width;
    Index height;

    Passes passes(Arena& arena, const Outside& outside) const {
        return rectangle_passes(arena, morphology_loops<T>, operation, {width, height}, outside);
    }
    bool operator==(const RectangleStencil&) const = default;
};

template <class T>
struct ChosenStencil : StencilOf<T> {
    Morphology operation;
    View<const std::uint8_t, 2> mask;

    Passes passes(Arena& arena, const Outside& outside) const {
        return chosen_passes(arena, join_loops<T>, operation, mask, outside);
    }
    bool operator==(const ChosenStencil& other) const {
        return operation == other.operation && is_same_view(mask, other.mask);
    }
};

/// A small square needs only its own loop.
template <Morphology Operation, Index Width, Index Height, DataLayout Layout, class A>
auto fixed_morphology(const A& image, const Border& border) {
    if constexpr (IsByte<ElementOf<A>> && Width == Height && (Width == 3 || Width == 5) &&
                  Operation <= Morphology::erode) {
        return filter<Layout>(FixedStencil<SquareExtreme<Operation == Morphology::erode, Width>>{}, image, border);
    } else {
        return filter<Layout>(RectangleStencil<ElementOf<A>>{{}, Operation, Width, Height}, image, border);
    }
}

} // namespace weft::detail::inline WEFT_ISA

// The mask has sides of 1 to 32767, is centred on (width / 2, height / 2) and is not flipped. The second step of an
// opening or closing turns it half round, so that it moves nothing. A border's constant takes part, and NaN wins.
namespace weft::inline WEFT_ISA {

/// For a rectangle known at run time.
template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto morphology(const A& image, Morphology operation, Index width, Index height, const Border& border = {}) {
    return detail::filter<Layout>(detail::RectangleStencil<detail::ElementOf<A>>{{}, operation, width, height}, image,
                                  border);
}

/// For the pixels that are not 0 in `mask`, which the expression borrows: {width, height}, and at most 2^22.
template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto morphology(const A& image, Morphology operation, const View<const std::uint8_t, 2>& mask,
                const Border& border = {}) {
    return detail::filter<Layout>(detail::ChosenStencil<detail::ElementOf<A>>{{}, operation, mask}, image, border);
}

/// The maximum under the mask.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto dilate(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::dilate, Width, Height, Layout>(image, border);
}

/// The minimum.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto erode(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::erode, Width, Height, Layout>(image, border);
}

/// Removes bright specks smaller than the mask.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto opening(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::open, Width, Height, Layout>(image, border);
}

/// Fills dark ones.
template <Index Width = 3, Index Height = Width, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto closing(const A& image, const Border& border = {}) {
    return detail::fixed_morphology<Morphology::close, Width, Height, Layout>(image, border);
}

} // namespace weft::inline WEFT_ISA
