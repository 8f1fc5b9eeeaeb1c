#pragma once

#include <weft/simd/batch.hpp>
#include <weft/simd/floating.hpp>

#include <bit>

namespace weft::detail::inline WEFT_ISA {

/// Divides by one positive float many times, for quotients that will be rounded to whole numbers and saturated.
///
/// A product with the reciprocal in two parts is within 2^-46 of the quotient before it is rounded. So it becomes
/// another float only if the dividend is within 8 units of the divisor times the middle between two floats. Beside a
/// whole or half step, that middle's last bits are 0...01 or 1...11, so the divisor's own last bits must be within 8 of
/// 0, and not 0. That is one divisor in 15 for codes of 16 bits, which then correct a plain product by its remainder.
class Divisor {
public:
    /// Quotients beyond `reach`, which is under 2^20, need only stay beyond it.
    constexpr Divisor(float value, std::uint32_t reach) : value_(value) {
        const std::uint32_t period = 1U << (24 - std::bit_width(reach));
        const std::uint32_t last_bits = std::bit_cast<std::uint32_t>(value) % period;
        multiplies_ =
            value >= 0x1p-64F && value <= 0x1p64F && (last_bits == 0 || (last_bits > 8 && last_bits < period - 8));
        corrects_ = value >= 0x1p-64F && value <= 64;
        reciprocal_ = corrects_ ? 1 / value : 0;
        if (multiplies_) {
            // Both parts are above 0, so that infinities stay.
            const double reciprocal = 1 / double{value};
            const auto head = std::bit_cast<double>(std::bit_cast<std::uint64_t>(reciprocal) >> 29U << 29U);
            head_ = static_cast<float>(head);
            tail_ = static_cast<float>(std::max(reciprocal - head, head * 0x1p-60));
        }
    }

    /// Quotients that round as the true ones do.
    template <Rounding Mode, bool MayCorrect, std::size_t N>
    WEFT_IN_LOOP Batch<float, N> divide(const Batch<float, N>& values) const {
        using namespace simd;
        // Rounding down tells a tiny quotient from 0.
        if (has_fma && Mode != Rounding::down && multiplies_) [[likely]] {
            return per_register(
                [&](Floats x) { return multiply_add(x, Floats(head_), rounded_product(x, Floats(tail_))); }, values);
        }
        if (has_fma && Mode != Rounding::down && MayCorrect && corrects_) {
            return corrected_products(values);
        }
        return per_register([&](Floats x) { return quotient(x, Floats(value_)); }, values);
    }

private:
    /// The quotient's own bits, from 2^-20 to 2^17.
    template <std::size_t N>
    WEFT_IN_LOOP Batch<float, N> corrected_products(const Batch<float, N>& values) const {
        using namespace simd;
        auto estimates = per_register([&](Floats x) { return rounded_product(x, Floats(reciprocal_)); }, values);
        auto remainders = per_register(
            [&](Floats x, Floats estimate) { return multiply_add(estimate, Floats(-value_), x); }, values, estimates);
        // In that range a remainder is under 2. Clearing the bit above keeps it finite beside an infinite estimate.
        return per_register(
            [&](Floats remainder, Floats estimate) {
                return multiply_add(remainder & as<float>(Integers(~0x40000000)), Floats(reciprocal_), estimate);
            },
            remainders, estimates);
    }

    float value_;
    float head_ = 0;
    float tail_ = 0;
    float reciprocal_ = 0;
    bool multiplies_ = false;
    bool corrects_ = false;
};

/// simd::to_small_integer of each. On x86, one test of the batch for NaN and overflow costs less than guarding each
/// register.
template <Rounding Mode, std::size_t N>
WEFT_IN_LOOP inline Batch<std::int32_t, N> to_small_integers(const Batch<float, N>& values) {
    using namespace simd;
    if constexpr (WEFT_AVX2 && Batch<float, N>::register_count > 1) {
        auto wholes = per_register([](Floats x) { return to_small_integer<Mode, false>(x); }, values);
        Integers least = wholes.registers[0];
        repeat<Batch<float, N>::register_count - 1>(
            [&](std::size_t i) { least = minimum(least, wholes.registers[i + 1]); });
        if (!any_lane(equal(least, Integers(INT32_MIN)))) [[likely]] {
            return wholes;
        }
    }
    return per_register([](Floats x) { return to_small_integer<Mode>(x); }, values);
}

} // namespace weft::detail::inline WEFT_ISA
