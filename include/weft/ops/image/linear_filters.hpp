#pragma once

#include <weft/engine/stencil/typed.hpp>
#include <weft/engine/strip/linear.hpp>
#include <weft/engine/strip/weighted_loops.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Out, class A>
using OrElementOf = std::conditional_t<std::is_void_v<Out>, ElementOf<A>, Out>;

template <class In, class Out, Rounding Mode>
struct LinearStencil : StencilOf<In, Out> {
    View<const float, 2> weights;

    Passes passes(Arena& arena, const Outside& outside) const {
        return mask_passes(arena, weighted_loops<In, float, Out, Mode>, weights, 1, outside);
    }
    bool operator==(const LinearStencil& other) const { return is_same_view(weights, other.weights); }
};

template <class In, class Out, Rounding Mode, class Across, class Down>
struct SeparableStencil : StencilOf<In, Out> {
    Across across;
    Down down;

    Passes passes(Arena& arena, const Outside& outside) const {
        return separable_passes(arena, weighted_loops<In, float, Out, Mode>, std::array{SeparableMask{across, down}},
                                outside);
    }
    bool operator==(const SeparableStencil& other) const {
        return std::ranges::equal(across, other.across) && std::ranges::equal(down, other.down);
    }
};

template <LastingRange Weights>
    requires std::same_as<std::ranges::range_value_t<Weights>, float>
std::span<const float> kept_weights(Weights&& weights) {
    return {std::data(weights), std::size(weights)};
}

template <std::size_t Count>
std::array<float, Count> kept_weights(std::array<float, Count>&& weights) {
    return weights;
}

/// Contiguous floats. An expression borrows them, so of temporaries that own them only a std::array will do.
template <class Weights>
concept WeightList = requires(Weights&& weights) { kept_weights(std::forward<Weights>(weights)); };

} // namespace weft::detail::inline WEFT_ISA

// Sums of pixels times finite weights, added up in floats. The mask has sides of 1 to 32767, is centred on (width / 2,
// height / 2) and is not flipped; a weight of 0 reads nothing. `Out` is u8, u16, s16, s32 or float, and by default the
// image's type. Integers round by `Mode` and saturate.
namespace weft::inline WEFT_ISA {

/// The expression borrows `weights`, which are {width, height} and at most 2^22.
template <class Out = void, Rounding Mode = Rounding::nearest_even, DataLayout Layout = DataLayout::UNKNOWN,
          FilterableImage A>
    requires detail::SumElement<detail::OrElementOf<Out, A>>
auto linear_filter(const A& image, const View<const float, 2>& weights, const Border& border = {}) {
    using Stencil = detail::LinearStencil<detail::ElementOf<A>, detail::OrElementOf<Out, A>, Mode>;
    return detail::filter<Layout>(Stencil{{}, weights}, image, border);
}

/// The mask is `across` along x times `down` along y. Nothing is rounded to an integer in between.
template <class Out = void, Rounding Mode = Rounding::nearest_even, DataLayout Layout = DataLayout::UNKNOWN,
          FilterableImage A, detail::WeightList Across, detail::WeightList Down>
    requires detail::SumElement<detail::OrElementOf<Out, A>>
auto separable_filter(const A& image, Across&& across, Down&& down, const Border& border = {}) {
    auto row = detail::kept_weights(std::forward<Across>(across));
    auto column = detail::kept_weights(std::forward<Down>(down));
    using Stencil = detail::SeparableStencil<detail::ElementOf<A>, detail::OrElementOf<Out, A>, Mode, decltype(row),
                                             decltype(column)>;
    return detail::filter<Layout>(Stencil{{}, row, column}, image, border);
}

} // namespace weft::inline WEFT_ISA
