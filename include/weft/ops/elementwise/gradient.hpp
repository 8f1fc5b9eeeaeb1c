#pragma once

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/scaled_product.hpp>
#include <weft/ops/elementwise/select.hpp>
#include <weft/simd/math/trigonometry.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class X, class Y>
concept Gradients = Integers<X, Y> && std::same_as<CommonElement<X, Y>, std::int16_t>;

/// The nearest integer to the root of a sum of two squares of s16, up to where that saturates.
inline simd::Integers nearest_root(simd::Integers sum) {
    using namespace simd;
    const auto bounded = as<std::int32_t>(minimum(as<std::uint32_t>(sum), Words(1U << 30U)));
    // A float cannot tell on which side of a half the root lies, but the integers can.
    const Integers root = to_integer_in_range<Rounding::toward_zero>(square_root(simd::to_float(bounded)));
    return root - less(multiply_wrapping(root, root) + root, bounded);
}

/// The angle of (|gx|, |gy|) in whole steps, of which a quarter turn has `Steps`. No angle lies on a half.
template <int Steps, std::size_t N>
[[gnu::always_inline]] inline Batch<std::int16_t, N> angle_in_quadrant(const Batch<std::int16_t, N>& gx,
                                                                       const Batch<std::int16_t, N>& gy) {
    auto run = per_register([](auto lanes) { return simd::unsigned_magnitude(lanes); }, gx);
    auto rise = per_register([](auto lanes) { return simd::unsigned_magnitude(lanes); }, gy);
    auto shorter = weft::min(run, rise);
    auto slope = convert<float>(shorter) / convert<float>(weft::max(weft::max(run, rise), 1));
    // Never fused, so that every instruction set rounds alike.
    auto radians = per_register([](auto t) { return simd::arctangent_of_slope<false>(t); }, slope);
    auto steps =
        convert<std::int16_t>(per_register([](auto x) { return simd::to_integer_in_range<Rounding::nearest_even>(x); },
                                           radians * static_cast<float>(2 * Steps / std::numbers::pi)));
    return weft::select(shorter == rise, steps, Steps - steps);
}

} // namespace weft::detail::inline WEFT_ISA

// The polar form of an s16 gradient.
namespace weft::inline WEFT_ISA {

/// The nearest s16 to sqrt(gx^2 + gy^2). The L1 norm is `abs(gx) + abs(gy)`.
template <class X, class Y>
    requires detail::Gradients<X, Y>
constexpr auto magnitude(const X& gx, const Y& gy) {
    const auto root = [](const auto& x, const auto& y) {
        return per_register([](auto a, auto b) { return detail::nearest_root(a + b); }, detail::exact_product(x, x),
                            detail::exact_product(y, y));
    };
    return weft::cast<std::int16_t>(detail::apply_to_common(root, gx, gy));
}

/// The angle as the nearest u8, of which a whole turn has 256. (0, 0) gives 0.
template <class X, class Y>
    requires detail::Gradients<X, Y>
constexpr auto phase(const X& gx, const Y& gy) {
    const auto angle = [](const auto& x, const auto& y) {
        auto steps = detail::angle_in_quadrant<64>(x, y);
        steps = weft::select(x < 0, 128 - steps, steps);
        return weft::select(y < 0, -steps, steps);
    };
    return weft::cast<std::uint8_t, Overflow::wrap>(detail::apply_to_common(angle, gx, gy));
}

/// The angle in degrees, less 180 if it is above that, as the nearest u8.
template <class X, class Y>
    requires detail::Gradients<X, Y>
constexpr auto orientation(const X& gx, const Y& gy) {
    const auto angle = [](const auto& x, const auto& y) {
        auto degrees = detail::angle_in_quadrant<90>(x, y);
        return weft::select((x ^ y) < 0, 180 - degrees, degrees);
    };
    return weft::cast<std::uint8_t>(detail::apply_to_common(angle, gx, gy));
}

} // namespace weft::inline WEFT_ISA
