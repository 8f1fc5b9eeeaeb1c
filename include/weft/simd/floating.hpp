#pragma once

#include <weft/core/rounding.hpp>
#include <weft/simd/compare.hpp>

// Float operations that give the same bits on every instruction set, where xsimd's do not.
namespace weft::detail::inline WEFT_ISA::simd {

using Floats = Register<float>;
using Integers = Register<std::int32_t>;
using Words = Register<std::uint32_t>;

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

inline constexpr bool has_fma = WEFT_FMA;

/// a * b + c: rounded once if `Fused`, which needs has_fma, and otherwise twice on every instruction set.
template <bool Fused = has_fma>
Floats multiply_add(Floats a, Floats b, Floats c) {
#if WEFT_NEON
    return Fused ? Floats(vfmaq_f32(c, a, b)) : rounded_product(a, b) + c;
#elif WEFT_FMA
    return Fused ? Floats(_mm256_fmadd_ps(a, b, c)) : rounded_product(a, b) + c;
#else
    return rounded_product(a, b) + c;
#endif
}

/// IEEE, where xsimd has an estimate on NEON.
inline Floats quotient(Floats a, Floats b) { return as<float>(vector_of(a) / vector_of(b)); }

inline Floats square_root(Floats value) {
#if WEFT_NEON
    return vsqrtq_f32(value);
#else
    return WEFT_X86(sqrt_ps)(value);
#endif
}

/// Within a third of sqrt(value), for a whole number up to 2^30. On NEON it may be NaN at 0.
inline Floats rough_root(Floats value) {
#if WEFT_NEON
    // One step leaves the estimate up to 0.53 too low.
    Floats estimate = vrsqrteq_f32(value);
    Floats root = rounded_product(value, estimate);
    return multiply_add(root, vrsqrtsq_f32(root, estimate), Floats(0.25F));
#else
    return square_root(value);
#endif
}

/// Each even lane with the next.
inline Floats swap_parts(Floats value) {
#if WEFT_NEON
    return vrev64q_f32(value);
#else
    return WEFT_X86(shuffle_ps)(value.data, value.data, 0xB1);
#endif
}

inline Floats sign_of(Floats value) { return value & Floats(-0.0F); }
inline Floats without_sign(Floats value) {
    return as<float>(as<std::int32_t>(value) & Register<std::int32_t>(INT32_MAX));
}

/// What truncates to the nearest whole number, halves away from 0. Exactly a half would carry 0.49999997 up to 1.
inline Floats nudged_outwards(Floats value) { return value + (Floats(0x1.fffffep-2F) | sign_of(value)); }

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
        return round_to_whole<Rounding::toward_zero>(nudged_outwards(value));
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

/// The processor's own conversion. What does not fit saturates on NEON, with 0 for NaN; on x86 it gives INT32_MIN.
template <Rounding Mode>
Integers to_integer_in_range(Floats value) {
#if WEFT_NEON
    if constexpr (Mode == Rounding::toward_zero) {
        return vcvtq_s32_f32(value);
    } else if constexpr (Mode == Rounding::down) {
        return vcvtmq_s32_f32(value);
    } else {
        return Mode == Rounding::nearest_even ? vcvtnq_s32_f32(value) : vcvtaq_s32_f32(value);
    }
#else
    if constexpr (Mode == Rounding::down) {
        return WEFT_X86(cvttps_epi32)(round_to_whole<Mode>(value));
    } else if constexpr (Mode == Rounding::nearest_away) {
        return WEFT_X86(cvttps_epi32)(nudged_outwards(value));
    } else {
        return Mode == Rounding::nearest_even ? WEFT_X86(cvtps_epi32)(value) : WEFT_X86(cvttps_epi32)(value);
    }
#endif
}

/// Rounds, then saturates; NaN gives 0. For a To under 32 bits, an int32 that saturates to that result.
template <Integer To, Rounding Mode>
auto to_integer(Floats value) {
    if constexpr (std::same_as<To, std::uint32_t>) {
        value = Mode == Rounding::toward_zero ? value : round_to_whole<Mode>(value);
#if WEFT_NEON
        return Words(vcvtq_u32_f32(value));
#else
        Integers excess = to_integer_in_range<Rounding::toward_zero>(value - Floats(0x1p31F));
        Integers saturated = to_integer_in_range<Rounding::toward_zero>(value) |
                             (excess & less_equal(Floats(0x1p31F), value)) | less_equal(Floats(0x1p32F), value);
        return as<To>(saturated & less(Floats(0.0F), value));
#endif
    } else if constexpr (WEFT_NEON) {
        return to_integer_in_range<Mode>(value);
    } else if constexpr (std::is_unsigned_v<To>) {
        return to_integer_in_range<Mode>(at_most(value, 0x1p30F));
    } else {
        return (to_integer_in_range<Mode>(value) ^ less_equal(Floats(0x1p31F), value)) & equal(value, value);
    }
}

/// Like to_integer, but a result beyond 2^22 is only sure to stay beyond it. That is cheaper on x86. Unless it
/// `Guards`, NaN and what does not fit give INT32_MIN there.
template <Rounding Mode, bool Guards = true>
Integers to_small_integer(Floats value) {
    if constexpr (WEFT_NEON) {
        return to_integer_in_range<Mode>(value);
    } else {
        Floats bounded = Guards ? at_most(value & as<float>(equal(value, value)), 0x1p30F) : value;
        if constexpr (Mode == Rounding::nearest_away) {
            // A tie's last bit is 0, so setting it breaks the tie outwards, and moves nothing else across one.
            return to_integer_in_range<Rounding::nearest_even>(bounded | as<float>(Integers(1)));
        } else {
            return to_integer_in_range<Mode>(bounded);
        }
    }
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
        Floats high = to_float(as<std::int32_t>(value >> 16));
        return high * Floats(65536.0F) + to_float(as<std::int32_t>(value & Register<From>(0xFFFF)));
#endif
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
