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
    const Bytes choice = as<std::uint8_t>(mask);
    const Bytes set = as<std::uint8_t>(if_set);
    const Bytes clear = as<std::uint8_t>(if_clear);
#if WEFT_NEON
    return as<T>(vbslq_u8(choice, set, clear));
#elif WEFT_AVX2
    return as<T>(_mm256_blendv_epi8(clear, set, choice));
#else
    return as<T>(clear ^ ((set ^ clear) & choice));
#endif
}

template <Integer T>
Register<T> minimum(Register<T> a, Register<T> b) {
    return xsimd::min(a, b);
}

template <Integer T>
Register<T> maximum(Register<T> a, Register<T> b) {
    return xsimd::max(a, b);
}

} // namespace weft::detail::inline WEFT_ISA::simd
