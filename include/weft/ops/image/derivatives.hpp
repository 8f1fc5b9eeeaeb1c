#pragma once

#include <weft/ops/image/convolution.hpp>

namespace weft::detail::inline WEFT_ISA {

template <auto Weights, Direction Along, std::size_t Size = Weights.smoothing.size(),
          class Out = Signed<(Size > 5 ? 4 : 2)>>
struct Gradient : SlidingFilter<Size, Out> {
    static constexpr auto row_weights = Along == Direction::x ? Weights.difference : Weights.smoothing;
    static constexpr auto column_weights = Along == Direction::x ? Weights.smoothing : Weights.difference;

    static Sums across(const auto&... taps) { return in_byte_order(weigh_across<row_weights>(taps...)); }
    static auto down(const auto&... rows) { return weigh_down<column_weights, Out>(rows...); }
};

template <auto Weights, std::size_t Size, class Out>
struct Gradient<Weights, Direction::both, Size, Out> : SlidingFilter<Size, Out, std::uint8_t, 2> {
    using X = Gradient<Weights, Direction::x>;
    using Y = Gradient<Weights, Direction::y>;

    static auto across(const auto&... taps) { return std::array{X::across(taps...), Y::across(taps...)}; }
    static auto down(const auto&... rows) { return std::array{X::down(rows[0]...), Y::down(rows[1]...)}; }
};

template <class In, std::size_t Size>
struct DerivativeOf
    : StencilOf<In, std::conditional_t<std::same_as<In, float>, float,
                                       Signed<data_size_from_type(derivative_type(data_type_of<In>, Size))>>> {
    using Work = std::conditional_t<derivative_work(data_type_of<In>, Size) == DataType::S32, std::int32_t, float>;
};

template <class In, auto Weights, Direction Along, class Types = DerivativeOf<In, Weights.smoothing.size()>>
struct GradientStencil : Types {
    static Passes passes(Arena& arena, const Outside& outside) {
        if constexpr (IsByte<In>) {
            return FixedStencil<Gradient<Weights, Along>>::passes(arena, outside);
        } else {
            return gradient_passes(arena, weighted_loops<In, typename Types::Work, typename Types::Output>, Weights,
                                   Along, outside);
        }
    }
};

template <class In, std::size_t Size, class Types = DerivativeOf<In, Size>>
struct LaplacianStencil : Types {
    static constexpr bool has_shorts = true;

    static Passes passes(Arena& arena, const Outside& outside) {
        using Out = typename Types::Output;
        constexpr MaskSize sides{std::max<Index>(Size, 3), std::max<Index>(Size, 3)};
        if constexpr (has_byte_convolution(data_type_of<In>, data_type_of<Out>)) {
            return byte_convolution_passes(arena, convolution_loops<Out>, laplacian_mask<Size>, sides, 1, outside);
        } else {
            return WholeMask(laplacian_mask<Size>, sides, 1)
                .passes(arena, weighted_loops<In, typename Types::Work, Out>, outside);
        }
    }
};

} // namespace weft::detail::inline WEFT_ISA

// Gradients are right less left, and below less above. Derivatives are not scaled, and on integers they are exact and
// cannot overflow: s16 for bytes below size 7, and else s32.
namespace weft::inline WEFT_ISA {

/// Two expressions, `x()` and `y()`. Or assign both at once, to `std::tie(gx, gy)`.
template <auto Weights, DataLayout Layout, class A>
struct ImageGradients {
    A image;
    Border border;

    auto x() const { return along<detail::Direction::x>(); }
    auto y() const { return along<detail::Direction::y>(); }

    template <detail::Direction Along>
    auto along() const {
        return detail::filter<Layout>(detail::GradientStencil<detail::ElementOf<A>, Weights, Along>{}, image, border);
    }
};

/// Size is 3, 5 or 7. At 3, the difference is smoothed across by 1 2 1.
template <std::size_t Size = 3, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
    requires(Size == 3 || Size == 5 || Size == 7)
ImageGradients<detail::sobel_weights<Size>, Layout, A> sobel(const A& image, const Border& border = {}) {
    return {image, border};
}

/// The difference, smoothed across by 3 10 3.
template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
ImageGradients<detail::scharr_weights, Layout, A> scharr(const A& image, const Border& border = {}) {
    return {image, border};
}

/// The plain difference of the two neighbours.
template <DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
ImageGradients<detail::derivative_weights, Layout, A> derivative(const A& image, const Border& border = {}) {
    return {image, border};
}

/// The sum of the second derivatives along x and y. At size 1 it is the four neighbours less four times the pixel; at
/// 3, 5 and 7 each is smoothed as Sobel's are.
template <std::size_t Size = 1, DataLayout Layout = DataLayout::UNKNOWN, FilterableImage A>
    requires(Size % 2 == 1 && Size <= 7)
auto laplacian(const A& image, const Border& border = {}) {
    return detail::filter<Layout>(detail::LaplacianStencil<detail::ElementOf<A>, Size>{}, image, border);
}

/// Both gradients, from one reading of the image.
template <class X, class Y, auto Weights, DataLayout Layout, class A, detail::Placing... Options,
          class Value = decltype(std::declval<ImageGradients<Weights, Layout, A>>().x())>
    requires detail::AssignableTo<Value, std::remove_cvref_t<X>> && detail::AssignableTo<Value, std::remove_cvref_t<Y>>
[[nodiscard]] Status assign(const std::tuple<X, Y>& outputs, const ImageGradients<Weights, Layout, A>& gradients,
                            Options&&... options) {
    constexpr std::size_t rank = detail::rank_for<A>;
    const std::array both{detail::argument_of<rank>(std::get<0>(outputs)),
                          detail::argument_of<rank>(std::get<1>(outputs))};
    return detail::write_stages<rank>(both, detail::placement_of(options...),
                                      gradients.template along<detail::Direction::both>());
}

} // namespace weft::inline WEFT_ISA
