#pragma once

#include <weft/simd/register.hpp>

namespace weft::detail::inline WEFT_ISA::simd {

/// One truth value for each lane of T: all bits set, or none.
template <class T>
using MaskRegister = Register<Signed<sizeof(T)>>;

template <class T>
MaskRegister<T> equal(Register<T> a, Register<T> b) {
    return as<Signed<sizeof(T)>>(a == b);
}

template <class T>
MaskRegister<T> less(Register<T> a, Register<T> b) {
    using Lane = Signed<sizeof(T)>;
    if constexpr (std::is_unsigned_v<T> && !WEFT_NEON) {
        // x86 compares signed lanes only, and xsimd 8 splits an AVX2 register to work round that.
        const Register<Lane> sign(std::numeric_limits<Lane>::min());
        return as<Lane>((as<Lane>(a) ^ sign) < (as<Lane>(b) ^ sign));
    } else {
        return as<Lane>(a < b);
    }
}

template <class T>
MaskRegister<T> less_equal(Register<T> a, Register<T> b) {
    if constexpr (std::is_floating_point_v<T> || WEFT_NEON) {
        return as<Signed<sizeof(T)>>(a <= b);
    } else {
        return ~less(b, a);
    }
}

/// Moves bits, so -0.0 and NaN payloads survive.
template <class T>
Register<T> blend(MaskRegister<T> mask, Register<T> if_set, Register<T> if_clear) {
    Bytes choice = as<std::uint8_t>(mask);
    Bytes set = as<std::uint8_t>(if_set);
    Bytes clear = as<std::uint8_t>(if_clear);
#if WEFT_NEON
    return as<T>(vbslq_u8(choice, set, clear));
#elif WEFT_AVX2
    return as<T>(_mm256_blendv_epi8(clear, set, choice));
#else
    return as<T>(clear ^ ((set ^ clear) & choice));
#endif
}

inline bool any_lane(Register<std::int32_t> mask) {
#if WEFT_NEON
    return vgetq_lane_u64(as<std::uint64_t>(vpmaxq_u32(as<std::uint32_t>(mask), as<std::uint32_t>(mask))).data, 0) != 0;
#else
    return WEFT_X86(movemask_epi8)(mask) != 0;
#endif
}

/// Of floats, NaN if either is, and -0 before 0: NEON's rule. x86 returns its second operand in both cases.
template <Number T>
Register<T> minimum(Register<T> a, Register<T> b) {
#if !WEFT_NEON
    if constexpr (std::same_as<T, float>) {
        return Register<T>(WEFT_X86(min_ps)(a, b)) | Register<T>(WEFT_X86(min_ps)(b, a));
    }
#endif
    return xsimd::min(a, b);
}

template <Number T>
Register<T> maximum(Register<T> a, Register<T> b) {
#if !WEFT_NEON
    if constexpr (std::same_as<T, float>) {
        Register<T> one = WEFT_X86(max_ps)(a, b);
        Register<T> other = WEFT_X86(max_ps)(b, a);
        return (one & other) | as<T>(vector_of(one) != vector_of(other));
    }
#endif
    return xsimd::max(a, b);
}

/// One instruction, for a limit that is not NaN, nor 0 where the value may be -0. NaN stays.
inline Register<float> at_most(Register<float> value, float limit) {
#if WEFT_NEON
    return vminq_f32(value, vdupq_n_f32(limit));
#else
    return WEFT_X86(min_ps)(Register<float>(limit), value);
#endif
}

inline Register<float> at_least(Register<float> value, float limit) {
#if WEFT_NEON
    return vmaxq_f32(value, vdupq_n_f32(limit));
#else
    return WEFT_X86(max_ps)(Register<float>(limit), value);
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
