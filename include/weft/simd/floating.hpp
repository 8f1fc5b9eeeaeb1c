#pragma once

#include <weft/core/rounding.hpp>
#include <weft/simd/compare.hpp>

// Float operations that give the same bits on every instruction set, where xsimd's do not.
namespace weft::detail::inline WEFT_ISA::simd {

using Floats = Register<float>;

/// A product that the compiler cannot fuse into a later addition, whatever the user's flags.
inline Floats rounded_product(Floats a, Floats b) {
#if WEFT_NEON
    // An empty asm would tie two registers together, which costs moves.
    float32x4_t product;
    asm("fmul %0.4s, %1.4s, %2.4s" : "=w"(product) : "w"(a.data), "w"(b.data));
#else
    auto product = (a * b).data;
    asm("" : "+x"(product));
#endif
    return product;
}

inline Floats sign_of(Floats value) { return value & Floats(-0.0F); }
inline Floats without_sign(Floats value) {
    return as<float>(as<std::int32_t>(value) & Register<std::int32_t>(INT32_MAX));
}

/// The whole number that `Mode` picks, still as a float. Zeros keep their sign; infinities and NaN pass through.
template <Rounding Mode>
Floats round_to_whole(Floats value) {
#if WEFT_NEON
    if constexpr (Mode == Rounding::toward_zero) {
        return vrndq_f32(value);
    } else if constexpr (Mode == Rounding::down) {
        return vrndmq_f32(value);
    } else if constexpr (Mode == Rounding::nearest_even) {
        return vrndnq_f32(value);
    } else {
        return vrndaq_f32(value);
    }
#else
    if constexpr (Mode == Rounding::nearest_away) {
        // Exactly a half would carry 0.49999997 up to 1.
        const Floats almost_half(0x1.fffffep-2F);
        return round_to_whole<Rounding::toward_zero>(value + (almost_half | sign_of(value)));
    } else {
#if WEFT_AVX2
        // In the order of Rounding.
        constexpr std::array modes{_MM_FROUND_TO_ZERO, _MM_FROUND_TO_NEG_INF, _MM_FROUND_TO_NEAREST_INT};
        constexpr int mode = modes[static_cast<std::size_t>(Mode)];
        return _mm256_round_ps(value.data, mode | _MM_FROUND_NO_EXC);
#else
        Floats whole =
            _mm_cvtepi32_ps(Mode == Rounding::nearest_even ? _mm_cvtps_epi32(value) : _mm_cvttps_epi32(value));
        if constexpr (Mode == Rounding::down) {
            whole -= as<float>(less(value, whole)) & Floats(1.0F);
        }
        return blend(less(without_sign(value), Floats(0x1p23F)), whole | sign_of(value), value);
#endif
    }
#endif
}

/// Rounds, then saturates; NaN gives 0. That is what NEON does, where x86 returns INT32_MIN for all it cannot hold.
template <class To, Rounding Mode>
    requires OneOf<To, std::int32_t, std::uint32_t>
Register<To> to_integer(Floats value) {
#if WEFT_NEON
    if constexpr (std::is_signed_v<To> && Mode == Rounding::nearest_even) {
        return vcvtnq_s32_f32(value);
    } else if constexpr (std::is_signed_v<To> && Mode == Rounding::nearest_away) {
        return vcvtaq_s32_f32(value);
    }
#endif
    if constexpr (Mode != Rounding::toward_zero) {
        value = round_to_whole<Mode>(value);
    }
#if WEFT_NEON
    if constexpr (std::is_signed_v<To>) {
        return vcvtq_s32_f32(value);
    } else {
        return vcvtq_u32_f32(value);
    }
#else
    using Integers = Register<std::int32_t>;
    const Integers truncated = WEFT_X86(cvttps_epi32)(value);
    const Integers too_large = less_equal(Floats(0x1p31F), value);
    if constexpr (std::is_signed_v<To>) {
        return (truncated ^ too_large) & equal(value, value);
    } else {
        const Integers excess = WEFT_X86(cvttps_epi32)(value - Floats(0x1p31F));
        const Integers saturated = truncated | (excess & too_large) | less_equal(Floats(0x1p32F), value);
        return as<To>(saturated & less(Floats(0.0F), value));
    }
#endif
}

/// Rounds to nearest, ties to even.
template <class From>
    requires OneOf<From, std::int32_t, std::uint32_t>
Floats to_float(Register<From> value) {
    if constexpr (std::is_signed_v<From>) {
        return xsimd::to_float(value);
    } else {
#if WEFT_NEON
        return vcvtq_f32_u32(value);
#else
        // Both halves and the product are exact, so only the sum rounds.
        const Floats high = to_float(as<std::int32_t>(value >> 16));
        return high * Floats(65536.0F) + to_float(as<std::int32_t>(value & Register<From>(0xFFFF)));
#endif
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
