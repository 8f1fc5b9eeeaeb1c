#pragma once

#include <weft/core/half.hpp>
#include <weft/simd/floating.hpp>
#include <weft/simd/widening.hpp>

// Registers to and from the 16-bit floats, with the results of core/half.hpp.
namespace weft::detail::inline WEFT_ISA::simd {

using Halves = Register<std::uint16_t>;

/// For processors without an instruction for it. Each lane holds a Float16 in its low bits.
inline Floats floats_from_float16_bits(Integers bits) {
    Integers magnitude = bits & Integers(0x7FFF);
    Integers bias(HalfLayout::extra_bias);
    Integers normal = shift_left(magnitude, HalfLayout::dropped_bits) + bias +
                      (bias & less(Integers(HalfLayout::infinity - 1), magnitude));
    Floats subnormal = rounded_product(to_float(magnitude), Floats(0x1p-24F));
    return blend(less(magnitude, Integers(0x400)), subnormal, as<float>(normal)) |
           as<float>(shift_left(bits ^ magnitude, 16));
}

/// The reverse, sign-extended.
inline Integers float16_bits_from_floats(Floats value) {
    Floats magnitude = at_most(without_sign(value), 65536);
    auto bits = as<std::int32_t>(magnitude);
    Integers odd = shift_right(bits, HalfLayout::dropped_bits) & Integers(1);
    Integers normal = shift_right(bits + Integers(0xFFF - HalfLayout::extra_bias) + odd, HalfLayout::dropped_bits);
    Floats anchor(HalfLayout::subnormal_anchor);
    Integers subnormal = as<std::int32_t>(magnitude + anchor) - as<std::int32_t>(anchor);
    Integers number = blend(less(magnitude, Floats(HalfLayout::least_normal)), subnormal, normal);
    return blend(equal(value, value), number, Integers(HalfLayout::quiet_nan)) |
           shift_right(as<std::int32_t>(sign_of(value)), 16);
}

/// The low (0) or high (1) part of the lanes.
template <Half From, std::size_t Part>
Floats widen_halves(Halves bits) {
    if constexpr (std::same_as<From, BFloat16>) {
        return as<float>(zip<2, Part>(Bytes(std::uint8_t{0}), in_register_order(as<std::uint8_t>(bits))));
    } else {
#if WEFT_NEON
        const float16x8_t halves = vreinterpretq_f16_u16(bits);
        return Part == 0 ? vcvt_f32_f16(vget_low_f16(halves)) : vcvt_high_f32_f16(halves);
#elif WEFT_FMA
        return _mm256_cvtph_ps(Part == 0 ? _mm256_castsi256_si128(bits) : _mm256_extracti128_si256(bits.data, 1));
#else
        return floats_from_float16_bits(as<std::int32_t>(widen<Part>(bits)));
#endif
    }
}

template <Half To>
Halves narrow_floats(Floats low, Floats high) {
    if constexpr (std::same_as<To, BFloat16>) {
        const auto rounded = [](Floats value) {
            auto bits = as<std::int32_t>(value);
            Integers carried = bits + Integers(0x7FFF) + (shift_right(bits, 16) & Integers(1));
            return as<std::uint8_t>(blend(equal(value, value), carried, bits | Integers(0x400000)));
        };
        return as<std::uint16_t>(in_register_order(unzip<2, 1>(rounded(low), rounded(high))));
    } else {
#if WEFT_NEON
        return vreinterpretq_u16_f16(vcvt_high_f16_f32(vcvt_f16_f32(low), high));
#elif WEFT_FMA
        return _mm256_set_m128i(_mm256_cvtps_ph(high.data, _MM_FROUND_TO_NEAREST_INT),
                                _mm256_cvtps_ph(low.data, _MM_FROUND_TO_NEAREST_INT));
#else
        return as<std::uint16_t>(
            narrow_saturating<std::int16_t>(float16_bits_from_floats(low), float16_bits_from_floats(high)));
#endif
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
