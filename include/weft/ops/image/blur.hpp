#pragma once

#include <weft/engine/stencil/typed.hpp>
#include <weft/simd/weighted_sums.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t Size>
inline constexpr auto binomial_weights = [] {
    std::array<int, Size> weights{1};
    for (std::size_t i = 1; i < Size; ++i) {
        weights[i] = weights[i - 1] * static_cast<int>(Size - i) / static_cast<int>(i);
    }
    return weights;
}();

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

/// A blur's sum is not negative, and its halves cannot go to even.
template <Rounding Mode>
concept BlurRounding = Mode != Rounding::nearest_even;

} // namespace weft::detail::inline WEFT_ISA

// By default these round to nearest, as OpenCV does. ACL's results need Rounding::toward_zero.
namespace weft::inline WEFT_ISA {

/// The mean of 3 by 3 pixels.
template <Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::UNKNOWN, ByteImage A>
    requires detail::BlurRounding<Mode>
auto box_blur(const A& image, const Border& border = {}) {
    return detail::filter<Layout>(detail::FixedStencil<detail::Box3x3<Mode == Rounding::nearest_away>>{}, image,
                                  border);
}

/// Weights 1 2 1, or 1 4 6 4 1, both ways. Nothing is rounded in between.
template <std::size_t Size, Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::UNKNOWN,
          ByteImage A>
    requires(Size == 3 || Size == 5) && detail::BlurRounding<Mode>
auto gaussian_blur(const A& image, const Border& border = {}) {
    return detail::filter<Layout>(detail::FixedStencil<detail::Gaussian<Size, Mode == Rounding::nearest_away>>{}, image,
                                  border);
}

} // namespace weft::inline WEFT_ISA
