#pragma once

#include <weft/ops/image/blur.hpp>

namespace weft::detail::inline WEFT_ISA {

/// A gradient's weights along its direction, and across it.
template <std::size_t Size>
struct GradientWeights {
    std::array<int, Size> difference;
    std::array<int, Size> smoothing;
};

template <std::size_t Size>
inline constexpr GradientWeights<Size> sobel_weights = [] {
    GradientWeights<Size> weights{{}, binomial_weights<Size>};
    for (std::size_t i = 0; i < Size - 2; ++i) {
        weights.difference[i] -= binomial_weights<Size - 2>[i];
        weights.difference[i + 2] += binomial_weights<Size - 2>[i];
    }
    return weights;
}();
inline constexpr GradientWeights<3> scharr_weights{{-1, 0, 1}, {3, 10, 3}};
inline constexpr GradientWeights<3> derivative_weights{{-1, 0, 1}, {0, 1, 0}};

enum class Direction { x, y, both };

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

} // namespace weft::detail::inline WEFT_ISA

// Gradients are right less left, and below less above. They are not scaled and cannot overflow: s16, or s32 at size 7.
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
        return detail::filter<Layout>(detail::FixedStencil<detail::Gradient<Weights, Along>>{}, image, border);
    }
};

/// Size is 3, 5 or 7. At 3, the difference is smoothed across by 1 2 1.
template <std::size_t Size = 3, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
    requires(Size == 3 || Size == 5 || Size == 7)
ImageGradients<detail::sobel_weights<Size>, Layout, A> sobel(const A& image, const Border& border = {}) {
    return {image, border};
}

/// The difference, smoothed across by 3 10 3.
template <DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
ImageGradients<detail::scharr_weights, Layout, A> scharr(const A& image, const Border& border = {}) {
    return {image, border};
}

/// The plain difference of the two neighbours.
template <DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
ImageGradients<detail::derivative_weights, Layout, A> derivative(const A& image, const Border& border = {}) {
    return {image, border};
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
