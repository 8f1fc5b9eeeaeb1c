#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/scaled_product.hpp>
#include <weft/ops/elementwise/select.hpp>

#include <numbers>

namespace weft::detail::inline WEFT_ISA {

template <class X, class Y>
concept Gradients = Integers<X, Y> && std::same_as<CommonElement<X, Y>, std::int16_t>;

/// The nearest integer to the root of a sum of two squares of s16, up to where that saturates.
inline simd::Integers nearest_root(simd::Integers sum) {
    using namespace simd;
    auto bounded = as<std::int32_t>(minimum(as<std::uint32_t>(sum), Words(1U << 30U)));
    // A float cannot tell on which side of a half the root lies, but the integers can.
    Integers root = to_integer_in_range<Rounding::toward_zero>(rough_root(simd::to_float(bounded)));
    return root - less(multiply_wrapping(root, root) + root, bounded);
}

/// The angle of (|gx|, |gy|) in whole steps, of which a quarter turn has `Steps`. No angle lies on a half.
template <int Steps, std::size_t N>
WEFT_IN_LOOP inline Batch<std::int16_t, N> angle_in_quadrant(const Batch<std::int16_t, N>& gx,
                                                             const Batch<std::int16_t, N>& gy) {
    auto run = per_register([](auto lanes) { return simd::unsigned_magnitude(lanes); }, gx);
    auto rise = per_register([](auto lanes) { return simd::unsigned_magnitude(lanes); }, gy);
    auto shorter = weft::min(run, rise);
    auto slope = convert<float>(shorter) / convert<float>(weft::max(weft::max(run, rise), 1));
    // The series of atan(slope) / slope, good to 3e-7 radians. Operators fuse nothing, so every instruction set rounds
    // alike.
    constexpr std::array<double, 7> series{0.999996126,  -0.33317396,   0.198080003,  -0.132339016,
                                           0.0796322152, -0.0336106233, 0.00681366632};
    constexpr double steps_per_radian = 2 * Steps / std::numbers::pi;
    auto square = slope * slope;
    auto sum = Batch<float, N>::broadcast(static_cast<float>(series.back() * steps_per_radian));
    repeat<series.size() - 1>(
        [&](std::size_t k) WEFT_IN_LOOP { sum = sum * square + series[series.size() - 2 - k] * steps_per_radian; });
    auto steps = convert<std::int16_t>(
        per_register([](auto x) { return simd::to_integer_in_range<Rounding::nearest_even>(x); }, sum * slope));
    return weft::select(shorter == rise, steps, Steps - steps);
}

inline constexpr auto gradient_length_of = [](const auto& x, const auto& y) {
    return per_register([](auto a, auto b) { return nearest_root(a + b); }, exact_product(x, x), exact_product(y, y));
};
inline constexpr auto phase_of = [](const auto& x, const auto& y) {
    auto steps = angle_in_quadrant<64>(x, y);
    steps = weft::select(x < 0, 128 - steps, steps);
    return weft::select(y < 0, -steps, steps);
};
inline constexpr auto orientation_of = [](const auto& x, const auto& y) {
    auto degrees = angle_in_quadrant<90>(x, y);
    return weft::select((x ^ y) < 0, 180 - degrees, degrees);
};

} // namespace weft::detail::inline WEFT_ISA

// The polar form of an s16 gradient.
namespace weft::inline WEFT_ISA {

/// The nearest s16 to sqrt(gx^2 + gy^2). The L1 norm is `abs(gx) + abs(gy)`.
template <class X, class Y>
    requires detail::Gradients<X, Y>
constexpr auto magnitude(const X& gx, const Y& gy) {
    return weft::cast<std::int16_t>(detail::apply_to_common(detail::gradient_length_of, gx, gy));
}

/// The angle as the nearest u8, of which a whole turn has 256. (0, 0) gives 0.
template <class X, class Y>
    requires detail::Gradients<X, Y>
constexpr auto phase(const X& gx, const Y& gy) {
    return weft::cast<std::uint8_t, Overflow::wrap>(detail::apply_to_common(detail::phase_of, gx, gy));
}

/// The angle in degrees, less 180 if it is above that, as the nearest u8.
template <class X, class Y>
    requires detail::Gradients<X, Y>
constexpr auto orientation(const X& gx, const Y& gy) {
    return weft::cast<std::uint8_t>(detail::apply_to_common(detail::orientation_of, gx, gy));
}

} // namespace weft::inline WEFT_ISA
