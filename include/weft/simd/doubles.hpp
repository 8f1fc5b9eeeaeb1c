#pragma once

#include <weft/simd/convert.hpp>

// Lanes of `double`, in which long sums are kept.
namespace weft::detail::inline WEFT_ISA::simd {

using DoubleLanes = VectorOf<double>::type;

/// The low (0) or high (1) half of the lanes, exactly.
template <std::size_t Half, OneOf<float, std::int32_t> T>
WEFT_IN_LOOP inline DoubleLanes to_doubles(Register<T> value) {
#if WEFT_NEON
    if constexpr (std::same_as<T, float>) {
        return Half == 0 ? vcvt_f64_f32(vget_low_f32(value)) : vcvt_high_f64_f32(value);
    } else {
        return vcvtq_f64_s64(Half == 0 ? vmovl_s32(vget_low_s32(value)) : vmovl_high_s32(value));
    }
#else
    const auto bits = as<std::int32_t>(value).data;
#if WEFT_AVX2
    const __m128i half = Half == 0 ? _mm256_castsi256_si128(bits) : _mm256_extracti128_si256(bits, 1);
#else
    const __m128i half = Half == 0 ? bits : _mm_unpackhi_epi64(bits, bits);
#endif
    return std::same_as<T, float> ? WEFT_X86(cvtps_pd)(_mm_castsi128_ps(half)) : WEFT_X86(cvtepi32_pd)(half);
#endif
}

/// Floats round. Integers go toward zero, and saturate.
template <OneOf<float, std::int32_t> T>
WEFT_IN_LOOP inline Register<T> from_doubles(DoubleLanes low, DoubleLanes high) {
#if WEFT_NEON
    if constexpr (std::same_as<T, float>) {
        return vcvt_high_f32_f64(vcvt_f32_f64(low), high);
    } else {
        return vqmovn_high_s64(vqmovn_s64(vcvtq_s64_f64(low)), vcvtq_s64_f64(high));
    }
#else
    // x86 gives INT32_MIN for whatever does not fit.
    const auto narrow = [](DoubleLanes part) {
        return std::same_as<T, float> ? _mm_castps_si128(WEFT_X86(cvtpd_ps)(part))
                                      : WEFT_X86(cvttpd_epi32)(WEFT_X86(min_pd)(part, WEFT_X86(set1_pd)(INT32_MAX)));
    };
#if WEFT_AVX2
    return as<T>(_mm256_set_m128i(narrow(high), narrow(low)));
#else
    return as<T>(_mm_unpacklo_epi64(narrow(low), narrow(high)));
#endif
#endif
}

/// `magnitude`, which is not negative, with the signs of `signs`.
WEFT_IN_LOOP inline DoubleLanes with_signs(double magnitude, DoubleLanes signs) {
    using Bits = VectorOf<std::int64_t>::type;
    return reinterpret_cast<DoubleLanes>((reinterpret_cast<Bits>(signs) & INT64_MIN) |
                                         std::bit_cast<std::int64_t>(magnitude));
}

} // namespace weft::detail::inline WEFT_ISA::simd
