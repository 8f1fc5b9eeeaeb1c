#pragma once

#include <weft/core/overflow.hpp>
#include <weft/simd/floating.hpp>
#include <weft/simd/widening.hpp>

// Arithmetic on registers. Integers saturate unless told to wrap; floats round once for each operation.
namespace weft::detail::inline WEFT_ISA::simd {

/// INT32_MIN where `sign` is negative, else INT32_MAX.
inline Register<std::int32_t> limit_with_sign(Register<std::int32_t> sign) {
    return (sign >> 31) ^ Register<std::int32_t>(INT32_MAX);
}

template <Overflow Rule = Overflow::saturate, Number T>
Register<T> add(Register<T> a, Register<T> b) {
    if constexpr (std::same_as<T, float> || Rule == Overflow::wrap) {
        return a + b;
    } else if constexpr (std::same_as<T, std::int32_t> && !WEFT_NEON) {
        Register<T> sum = a + b;
        return blend(((a ^ sum) & (b ^ sum)) >> 31, limit_with_sign(a), sum);
    } else if constexpr (std::same_as<T, std::uint32_t> && !WEFT_NEON) {
        return a + minimum(~a, b);
    } else {
        return xsimd::sadd(a, b);
    }
}

template <Overflow Rule = Overflow::saturate, Number T>
Register<T> subtract(Register<T> a, Register<T> b) {
    if constexpr (std::same_as<T, float> || Rule == Overflow::wrap) {
        return a - b;
    } else if constexpr (std::same_as<T, std::int32_t> && !WEFT_NEON) {
        // xsimd adds -b, which wraps for INT32_MIN.
        Register<T> difference = a - b;
        return blend(((a ^ b) & (a ^ difference)) >> 31, limit_with_sign(a), difference);
    } else {
        return xsimd::ssub(a, b);
    }
}

/// The low half of each product. On SSE2, xsimd multiplies 32-bit lanes one by one, and overflows a signed int.
template <Integer T>
Register<T> multiply_wrapping(Register<T> a, Register<T> b) {
    return as<T>(vector_of(as<Unsigned<sizeof(T)>>(a)) * vector_of(as<Unsigned<sizeof(T)>>(b)));
}

/// The exact products of the low (0) or high (1) half of the lanes.
template <std::size_t Half, Integer T>
    requires(sizeof(T) < 4)
Register<Wider<T>> multiply_widening(Register<T> a, Register<T> b) {
#if WEFT_NEON
    if constexpr (std::same_as<T, std::uint8_t>) {
        return Half == 0 ? vmull_u8(vget_low_u8(a), vget_low_u8(b)) : vmull_high_u8(a, b);
    } else if constexpr (std::same_as<T, std::int8_t>) {
        return Half == 0 ? vmull_s8(vget_low_s8(a), vget_low_s8(b)) : vmull_high_s8(a, b);
    } else if constexpr (std::same_as<T, std::uint16_t>) {
        return Half == 0 ? vmull_u16(vget_low_u16(a), vget_low_u16(b)) : vmull_high_u16(a, b);
    } else {
        return Half == 0 ? vmull_s16(vget_low_s16(a), vget_low_s16(b)) : vmull_high_s16(a, b);
    }
#else
    if constexpr (sizeof(T) == 1) {
        return multiply_wrapping(widen<Half>(a), widen<Half>(b));
    } else {
        Bytes high = std::is_signed_v<T> ? WEFT_X86(mulhi_epi16)(a, b) : WEFT_X86(mulhi_epu16)(a, b);
        return as<Wider<T>>(
            zip<2, Half>(in_register_order(as<std::uint8_t>(multiply_wrapping(a, b))), in_register_order(high)));
    }
#endif
}

/// The high half of each product.
inline Register<std::uint16_t> multiply_high(Register<std::uint16_t> a, Register<std::uint16_t> b) {
#if WEFT_NEON
    return as<std::uint16_t>(
        unzip<2, 1>(as<std::uint8_t>(multiply_widening<0>(a, b)), as<std::uint8_t>(multiply_widening<1>(a, b))));
#else
    return WEFT_X86(mulhi_epu16)(a, b);
#endif
}

inline Words multiply_high(Words a, Words b) {
#if WEFT_NEON
    return as<std::uint32_t>(unzip<4, 1>(as<std::uint8_t>(vmull_u32(vget_low_u32(a), vget_low_u32(b))),
                                         as<std::uint8_t>(vmull_high_u32(a, b))));
#else
    using Pairs = Register<std::uint64_t>;
    Pairs even = WEFT_X86(mul_epu32)(a, b);
    Pairs odd = WEFT_X86(mul_epu32)(shift_right(as<std::uint64_t>(a), 32), shift_right(as<std::uint64_t>(b), 32));
    return as<std::uint32_t>(shift_right(even, 32) | (odd & Pairs(0xFFFFFFFF00000000U)));
#endif
}

template <Overflow Rule = Overflow::saturate, Number T>
Register<T> multiply(Register<T> a, Register<T> b) {
    if constexpr (std::same_as<T, float>) {
        return rounded_product(a, b);
    } else if constexpr (Rule == Overflow::wrap) {
        return multiply_wrapping(a, b);
    } else if constexpr (sizeof(T) < 4) {
        return narrow_saturating<T>(multiply_widening<0>(a, b), multiply_widening<1>(a, b));
#if WEFT_NEON
    } else if constexpr (std::is_signed_v<T>) {
        return vqmovn_high_s64(vqmovn_s64(vmull_s32(vget_low_s32(a), vget_low_s32(b))), vmull_high_s32(a, b));
    } else if constexpr (std::is_unsigned_v<T>) {
        return vqmovn_high_u64(vqmovn_u64(vmull_u32(vget_low_u32(a), vget_low_u32(b))), vmull_high_u32(a, b));
#endif
    } else {
        // A wrapped product is at least 2^32 from the true one, far beyond the error of a float estimate.
        Register<T> wrapped = multiply_wrapping(a, b);
        Floats error = rounded_product(to_float(a), to_float(b)) - to_float(wrapped);
        const auto overflowed = less(Floats(0x1p30F), without_sign(error));
        if constexpr (std::is_signed_v<T>) {
            return blend(overflowed, limit_with_sign(a ^ b), wrapped);
        } else {
            return wrapped | as<T>(overflowed);
        }
    }
}

template <Number T>
Register<T> absolute_difference(Register<T> a, Register<T> b) {
#if WEFT_NEON
    if constexpr (std::same_as<T, std::uint8_t>) {
        return vabdq_u8(a, b);
    } else if constexpr (std::same_as<T, std::uint16_t>) {
        return vabdq_u16(a, b);
    } else if constexpr (std::same_as<T, std::uint32_t>) {
        return vabdq_u32(a, b);
    } else if constexpr (std::same_as<T, std::int8_t>) {
        return vqabsq_s8(vqsubq_s8(a, b));
    } else if constexpr (std::same_as<T, std::int16_t>) {
        return vqabsq_s16(vqsubq_s16(a, b));
    } else if constexpr (std::same_as<T, std::int32_t>) {
        return vqabsq_s32(vqsubq_s32(a, b));
    } else {
        return vabdq_f32(a, b);
    }
#else
    if constexpr (Integer<T>) {
        a = pinned(a);
        b = pinned(b);
    }
    if constexpr (std::same_as<T, float>) {
        return without_sign(a - b);
    } else if constexpr (sizeof(T) == 4) {
        return as<T>(clamp_to<T>(as<std::uint32_t>(maximum(a, b) - minimum(a, b))));
    } else if constexpr (std::is_signed_v<T>) {
        return subtract(maximum(a, b), minimum(a, b));
    } else {
        return subtract(a, b) | subtract(b, a);
    }
#endif
}

template <Overflow Rule, Number T>
Register<T> negated(Register<T> value) {
    if constexpr (std::same_as<T, float>) {
        return value ^ Floats(-0.0F);
    } else {
        return subtract<Rule>(Register<T>(T{0}), value);
    }
}

/// |value|, exactly.
template <Integer T>
Register<Unsigned<sizeof(T)>> unsigned_magnitude(Register<T> value) {
    if constexpr (std::is_unsigned_v<T>) {
        return value;
    } else if constexpr (WEFT_NEON || WEFT_AVX2) {
        return as<Unsigned<sizeof(T)>>(xsimd::abs(value));
    } else {
        Register<T> negative = less(value, Register<T>(T{0}));
        return as<Unsigned<sizeof(T)>>((value ^ negative) - negative);
    }
}

/// -magnitude in the lanes of the mask, wrapping.
template <Integer T>
Register<T> with_sign(Register<Unsigned<sizeof(T)>> magnitude, Register<T> negative) {
    return (as<T>(magnitude) ^ negative) - negative;
}

template <Overflow Rule, Number T>
Register<T> absolute_value(Register<T> value) {
    if constexpr (std::same_as<T, float>) {
        return without_sign(value);
    } else if constexpr (Rule == Overflow::wrap) {
        return as<T>(unsigned_magnitude(value));
    } else {
        return as<T>(clamp_to<T>(unsigned_magnitude(value)));
    }
}

/// floor((a + b + 1) / 2).
template <Integer T>
Register<T> rounded_average(Register<T> a, Register<T> b) {
    if constexpr (sizeof(T) == 4) {
        return (a | b) - shift_right(a ^ b, 1);
    } else if constexpr (std::is_signed_v<T>) {
        Register<T> sign(std::numeric_limits<T>::min());
        return as<T>(rounded_average(as<Unsigned<sizeof(T)>>(a ^ sign), as<Unsigned<sizeof(T)>>(b ^ sign))) ^ sign;
#if WEFT_NEON
    } else if constexpr (sizeof(T) == 1) {
        return vrhaddq_u8(a, b);
    } else {
        return vrhaddq_u16(a, b);
#else
    } else {
        return sizeof(T) == 1 ? WEFT_X86(avg_epu8)(a, b) : WEFT_X86(avg_epu16)(a, b);
#endif
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
