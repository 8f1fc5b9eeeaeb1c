#pragma once

#include <weft/simd/arithmetic.hpp>
#include <weft/simd/convert.hpp>

// Integer products that are scaled down before anything is lost.
namespace weft::detail::inline WEFT_ISA {
namespace simd {

template <Integer T>
Register<T> shift_toward_zero(Register<T> value, int count) {
    if constexpr (std::is_signed_v<T>) {
        value += shift_right(value, 8 * sizeof(T) - 1) & Register<T>(static_cast<T>((1U << count) - 1));
    }
    return shift_right(value, count);
}

/// The nearest integer to a 255th of the product of two T.
template <OneOf<std::uint8_t, std::int16_t> T>
Register<Wider<T>> over_255(Register<Wider<T>> product) {
    // 2^38 / 255, near enough that no product of up to 2^30 crosses a half.
    constexpr std::int32_t reciprocal = 0x40404040;
#if WEFT_NEON
    if constexpr (sizeof(T) == 1) {
        return vrshrq_n_u16(vrsraq_n_u16(product.data, product.data, 8), 8);
    } else {
        return vrshrq_n_s32(vqdmulhq_n_s32(product, reciprocal), 7);
    }
#else
    if constexpr (sizeof(T) == 1) {
        return WEFT_X86(mulhi_epu16)(product + Halves(128), Halves(257));
    } else {
        Words magnitude = multiply_high(unsigned_magnitude(product), Words(reciprocal)) + Words(32);
        return with_sign(shift_right(magnitude, 6), shift_right(product, 31));
    }
#endif
}

/// The 64-bit product over 2^count, toward zero.
template <Overflow Rule>
Words multiply_shifted(Words a, Words b, int count) {
    Words high = multiply_high(a, b);
    Words product = shift_right(multiply_wrapping(a, b), count) | shift_left(high + high, 31 - count);
    return Rule == Overflow::wrap ? product : product | as<std::uint32_t>(~equal(shift_right(high, count), Words(0)));
}

template <Overflow Rule>
Integers multiply_shifted(Integers a, Integers b, int count) {
    Integers negative = shift_right(a ^ b, 31);
    Words magnitude = multiply_shifted<Rule>(unsigned_magnitude(a), unsigned_magnitude(b), count);
    if constexpr (Rule == Overflow::saturate) {
        magnitude = minimum(magnitude, Words(INT32_MAX) - as<std::uint32_t>(negative));
    }
    return with_sign(magnitude, negative);
}

} // namespace simd

template <Integer T, std::size_t N>
    requires(sizeof(T) < 4)
WEFT_IN_LOOP inline Batch<simd::Wider<T>, N> exact_product(const Batch<T, N>& a, const Batch<T, N>& b) {
    return {generate<Batch<simd::Wider<T>, N>::register_count>([&](std::size_t i) {
        return i % 2 == 0 ? simd::multiply_widening<0>(a.registers[i / 2], b.registers[i / 2])
                          : simd::multiply_widening<1>(a.registers[i / 2], b.registers[i / 2]);
    })};
}

} // namespace weft::detail::inline WEFT_ISA
