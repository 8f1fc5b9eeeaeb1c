#pragma once

#include <weft/engine/filtered.hpp>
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

template <bool Nearest>
struct Box3x3 : SlidingFilter<3> {
    static constexpr std::array ones{1, 1, 1};

    static Sums across(const auto&... taps) { return weigh_across<ones>(taps...); }
    static ByteBatch down(const auto&... rows) {
        return bytes_of(per_register([](auto sum) { return simd::ninth<Nearest>(sum); }, weigh_down<ones>(rows...)));
    }
};

template <std::size_t Size, bool Nearest>
struct Gaussian : SlidingFilter<Size> {
    static Sums across(const auto&... taps) { return weigh_across<binomial_weights<Size>>(taps...); }
    static ByteBatch down(const auto&... rows) {
        Sums sums = weigh_down<binomial_weights<Size>>(rows...);
        return std::array{simd::shifted_bytes<2 * (Size - 1), Nearest>(sums.registers[0], sums.registers[1])};
    }
};

/// A blur's sum is not negative, and its halves cannot go to even.
template <Rounding Mode>
concept BlurRounding = Mode != Rounding::nearest_even;

} // namespace weft::detail::inline WEFT_ISA

// By default these round to nearest, as OpenCV does. ACL's results need Rounding::toward_zero.
namespace weft::inline WEFT_ISA {

/// The mean of 3 by 3 pixels.
template <Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::NHWC, ByteImage A>
    requires detail::BlurRounding<Mode>
auto box_blur(const A& image, const Border& border = {}) {
    return detail::filter<Layout>(detail::FixedMask<detail::Box3x3<Mode == Rounding::nearest_away>>{}, image, border);
}

/// Weights 1 2 1, or 1 4 6 4 1, both ways. Nothing is rounded in between.
template <std::size_t Size, Rounding Mode = Rounding::nearest_away, DataLayout Layout = DataLayout::NHWC, ByteImage A>
    requires(Size == 3 || Size == 5) && detail::BlurRounding<Mode>
auto gaussian_blur(const A& image, const Border& border = {}) {
    return detail::filter<Layout>(detail::FixedMask<detail::Gaussian<Size, Mode == Rounding::nearest_away>>{}, image,
                                  border);
}

} // namespace weft::inline WEFT_ISA
