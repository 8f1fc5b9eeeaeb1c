#pragma once

#include <weft/simd/batch.hpp>
#include <weft/simd/floating.hpp>

namespace weft::detail::inline WEFT_ISA {

/// Divides by one positive float many times, for quotients that will be rounded and saturated.
class Divisor {
public:
    constexpr explicit Divisor(float value)
        : value_(value), reciprocal_(value > 0 ? 1 / value : 0), is_moderate_(value >= 0x1p-64F && value <= 64) {}

    /// Whether divide_moderate may be used.
    constexpr bool is_moderate() const { return simd::has_fma && is_moderate_; }

    template <std::size_t N>
    WEFT_IN_LOOP Batch<float, N> divide_any(const Batch<float, N>& values) const {
        return per_register([&](simd::Floats x) { return simd::quotient(x, simd::Floats(value_)); }, values);
    }

    /// The same bits from 2^-20 to 2^17, faster: one step of correction makes the product with the reciprocal exact.
    template <std::size_t N>
    WEFT_IN_LOOP Batch<float, N> divide_moderate(const Batch<float, N>& values) const {
        using namespace simd;
        auto estimates = per_register([&](Floats x) { return rounded_product(x, Floats(reciprocal_)); }, values);
        auto remainders = per_register(
            [&](Floats x, Floats estimate) { return multiply_add(estimate, Floats(-value_), x); }, values, estimates);
        // In that range a remainder is under 2. Clearing the bit above keeps it finite beside an infinite estimate.
        return per_register(
            [&](Floats remainder, Floats estimate) {
                return multiply_add(remainder & as<float>(simd::Integers(~0x40000000)), Floats(reciprocal_), estimate);
            },
            remainders, estimates);
    }

private:
    float value_;
    float reciprocal_;
    bool is_moderate_;
};

} // namespace weft::detail::inline WEFT_ISA
