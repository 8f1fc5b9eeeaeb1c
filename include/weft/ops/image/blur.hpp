#pragma once

#include <weft/core/geometry.hpp>
#include <weft/engine/stencil/typed.hpp>
#include <weft/engine/strip/box.hpp>
#include <weft/engine/strip/box_loops.hpp>
#include <weft/engine/strip/byte_loops.hpp>
#include <weft/engine/strip/whole_weights.hpp>

namespace weft::detail::inline WEFT_ISA {

template <SumOrder Order, class ByParity>
using GreyBlur = std::conditional_t<has_parity_order && Order == SumOrder::zip, ByParity, void>;

template <bool Nearest, SumOrder Order = SumOrder::zip>
struct Box3x3 : SlidingFilter<3> {
    using Grey = GreyBlur<Order, Box3x3<Nearest, SumOrder::parity>>;
    static constexpr std::array ones{1, 1, 1};

    static Sums across(const auto&... taps) { return weigh_across<ones, Order>(taps...); }
    static ByteBatch down(const auto&... rows) {
        Sums means = per_register([](auto sum) { return simd::ninth<Nearest>(sum); }, weigh_down<ones>(rows...));
        return std::array{simd::joined_bytes<Order>(means.registers[0], means.registers[1])};
    }
};

template <std::size_t Size, bool Nearest, SumOrder Order = SumOrder::zip>
struct Gaussian : SlidingFilter<Size> {
    using Grey = GreyBlur<Order, Gaussian<Size, Nearest, SumOrder::parity>>;
    static constexpr bool updates_rows = true;

    static Sums across(const auto&... taps) { return weigh_across<binomial_weights<Size>, Order>(taps...); }
    static ByteBatch down(auto&... rows) {
        Sums sums = add_upward(rows...);
        return std::array{simd::shifted_bytes<2 * (Size - 1), Nearest, Order>(sums.registers[0], sums.registers[1])};
    }

private:
    /// Adds each row to the one above it, from the bottom up. Done for every output, that is Pascal's triangle.
    WEFT_IN_LOOP static Sums add_upward(Sums& row, auto&... below) {
        if constexpr (sizeof...(below) > 0) {
            row = per_register([](auto a, auto b) { return a + b; }, row, add_upward(below...));
        }
        return row;
    }
};

template <class T, bool Nearest>
inline constexpr BoxLoops box_loops = [] {
    if constexpr (IsByte<T>) {
        return any_box_loops<T>(&stencil_loop<Box3x3<Nearest>>);
    } else {
        return any_box_loops<T>(nullptr);
    }
}();

template <class T, bool Nearest>
struct BoxStencil : StencilOf<T> {
    ImageSize size;

    Passes passes(Arena& arena, const Outside& outside) const {
        return box_passes(arena, box_loops<T, Nearest>, {size.width, size.height}, Nearest, outside);
    }
    bool operator==(const BoxStencil&) const = default;
};

template <class T, std::size_t Size, Rounding Mode>
struct BinomialStencil : StencilOf<T> {
    static Passes passes(Arena& arena, const Outside& outside) {
        return binomial_passes<Size>(arena, weighted_loops<T, float, T, Mode>, outside);
    }
};

template <class T>
struct GaussianStencil : StencilOf<T> {
    Sigma sigma;

    Passes passes(Arena& arena, const Outside& outside) const {
        const WeightedLoops* fixed_point = nullptr;
        if constexpr (IsByte<T>) {
            fixed_point = &byte_blur_loops<T>;
        }
        return gaussian_passes(arena, weighted_loops<T, float, T, Rounding::nearest_even>, fixed_point, sigma, outside);
    }
    bool operator==(const GaussianStencil&) const = default;
};

/// The halves of an exact blur cannot go to even, and it goes down only where that is toward zero.
template <Rounding Mode, class A>
concept BlurRounding = Mode != Rounding::nearest_even && (Mode != Rounding::down || std::is_unsigned_v<ElementOf<A>>);

} // namespace weft::detail::inline WEFT_ISA

// By default integers round to nearest, as OpenCV's do. ACL's results need Rounding::toward_zero.
namespace weft::inline WEFT_ISA {

/// The mean of a rectangle with sides of 1 to 32767, centred on (width / 2, height / 2), in a time that does not depend
/// on its size. Integers are exact, and floats are added up in `double`.
template <Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
    requires detail::BlurRounding<Mode, A>
auto box_blur(const A& image, ImageSize size, const Border& border = {}) {
    return detail::filter<Layout>(detail::BoxStencil < detail::ElementOf<A>,
                                  Mode == Rounding::nearest_away > {{}, size}, image, border);
}

/// The same of 3 by 3 pixels.
template <Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
    requires detail::BlurRounding<Mode, A>
auto box_blur(const A& image, const Border& border = {}) {
    if constexpr (detail::IsByte<detail::ElementOf<A>>) {
        return detail::filter<Layout>(detail::FixedStencil<detail::Box3x3<Mode == Rounding::nearest_away>>{}, image,
                                      border);
    } else {
        return weft::box_blur<Mode, Layout>(image, ImageSize(3, 3), border);
    }
}

/// Weights 1 2 1, or 1 4 6 4 1, both ways. Nothing is rounded in between.
template <std::size_t Size, Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::UNKNOWN,
          FilterableImage A>
    requires(Size == 3 || Size == 5) && detail::BlurRounding<Mode, A>
auto gaussian_blur(const A& image, const Border& border = {}) {
    if constexpr (detail::IsByte<detail::ElementOf<A>>) {
        return detail::filter<Layout>(detail::FixedStencil<detail::Gaussian<Size, Mode == Rounding::nearest_away>>{},
                                      image, border);
    } else {
        return detail::filter<Layout>(detail::BinomialStencil<detail::ElementOf<A>, Size, Mode>{}, image, border);
    }
}

/// The Gaussian sampled at the pixels, with weights that add up to 1. A flat image of integers stays as it is.
template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
auto gaussian_blur(const A& image, const Sigma& sigma, const Border& border = {}) {
    return detail::filter<Layout>(detail::GaussianStencil<detail::ElementOf<A>>{{}, sigma}, image, border);
}

} // namespace weft::inline WEFT_ISA
