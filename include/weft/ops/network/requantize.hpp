#pragma once

#include <weft/core/network_options.hpp>
#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/simd/requantize.hpp>

namespace weft::detail::inline WEFT_ISA {

inline constexpr auto fixed_point_scaled = [](auto sums, auto multipliers, auto shifts) {
    using simd::Integers;
    return simd::FixedScales<Integers>(multipliers,
                                       simd::minimum(simd::maximum(shifts, Integers(-31)), Integers(31)))(sums);
};

template <class To>
struct Requantize {
    std::int32_t zero_point;

    template <class Sums>
    WEFT_IN_LOOP auto operator()(const Sums& sums, const Sums& multipliers, const Sums& shifts) const {
        return weft::cast<To>(per_register(fixed_point_scaled, sums, multipliers, shifts) + zero_point);
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// sums * multipliers / 2^(31 + shifts) + zero_point, saturated to `To`. It rounds twice, as TFLite and ACL do: the
/// product's halves go up, and then the shift's away from 0. Shifts stop at -31 and 31.
template <Integer To, ElementsAre<std::int32_t> A, class Multipliers, class Shifts>
    requires Integers<A, Multipliers, Shifts>
constexpr auto requantize(const A& sums, const Multipliers& multipliers, const Shifts& shifts,
                          std::int32_t zero_point) {
    return detail::apply_to_common(detail::Requantize<To>{zero_point}, sums, multipliers, shifts);
}

/// With one factor: `FixedPointScale::of(input_scale * weight_scale / output_scale)`.
template <Integer To, ElementsAre<std::int32_t> A>
constexpr auto requantize(const A& sums, FixedPointScale scale, std::int32_t zero_point = 0) {
    return weft::requantize<To>(sums, scale.multiplier, detail::Scalar<std::int32_t>{scale.shift, scale.fault()},
                                zero_point);
}

} // namespace weft::inline WEFT_ISA
