#pragma once

#include <weft/simd/compare.hpp>
#include <weft/simd/shuffle.hpp>

#include <functional>

// Integer lanes to twice or half their size, in order across the whole register.
namespace weft::detail::inline WEFT_ISA::simd {

template <class T>
using Wider = Resized<T, 2 * sizeof(T)>;
template <class T>
using Narrower = Resized<T, sizeof(T) / 2>;

/// The low (0) or high (1) half of the lanes, with their values kept.
template <std::size_t Half, class T>
Register<Wider<T>> widen(Register<T> value) {
#if WEFT_AVX2
    const __m128i half = Half == 0 ? _mm256_castsi256_si128(value) : _mm256_extracti128_si256(value.data, 1);
    if constexpr (sizeof(T) == 1) {
        return std::is_signed_v<T> ? _mm256_cvtepi8_epi16(half) : _mm256_cvtepu8_epi16(half);
    } else if constexpr (sizeof(T) == 2) {
        return std::is_signed_v<T> ? _mm256_cvtepi16_epi32(half) : _mm256_cvtepu16_epi32(half);
    } else {
        return std::is_signed_v<T> ? _mm256_cvtepi32_epi64(half) : _mm256_cvtepu32_epi64(half);
    }
#else
#if WEFT_NEON
    if constexpr (std::same_as<T, std::int8_t>) {
        return Half == 0 ? vmovl_s8(vget_low_s8(value)) : vmovl_high_s8(value);
    } else if constexpr (std::same_as<T, std::int16_t>) {
        return Half == 0 ? vmovl_s16(vget_low_s16(value)) : vmovl_high_s16(value);
    }
#endif
    // On Neoverse N1 a zip runs on both vector pipes and an extension on one.
    const Register<T> zero(0);
    const Bytes upper = std::is_signed_v<T> ? as<std::uint8_t>(less(value, zero)) : as<std::uint8_t>(zero);
    return as<Wider<T>>(zip<sizeof(T), Half>(as<std::uint8_t>(value), upper));
#endif
}

template <std::size_t Half, class T>
Register<Wider<T>> widen_mask(Register<T> mask) {
    if constexpr (segments == 1) {
        return as<Wider<T>>(zip<sizeof(T), Half>(as<std::uint8_t>(mask), as<std::uint8_t>(mask)));
    } else {
        return widen<Half>(mask);
    }
}

/// Packing works by segment; this restores the order of the whole register. It also prepares one for a zip.
inline Bytes in_register_order(Bytes packed) {
#if WEFT_AVX2
    return _mm256_permute4x64_epi64(packed.data, 0xD8);
#else
    return packed;
#endif
}

/// Unsigned bytes as four registers of 32-bit lanes, whose upper halves are `upper`. On AVX2 bytes cross segments once,
/// not in every step.
inline std::array<Bytes, 4> widen_twice(Bytes bytes, std::uint16_t upper) {
#if WEFT_AVX2
    bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 2, 4, 6, 1, 3, 5, 7));
#endif
    Bytes zero(std::uint8_t{0});
    Bytes uppers = as<std::uint8_t>(Register<std::uint16_t>(upper));
    Bytes low = zip<1, 0>(bytes, zero);
    Bytes high = zip<1, 1>(bytes, zero);
    return {zip<2, 0>(low, uppers), zip<2, 1>(low, uppers), zip<2, 0>(high, uppers), zip<2, 1>(high, uppers)};
}

/// Keeps the low half of every lane.
template <class T>
Register<Narrower<T>> narrow_wrapping(Register<T> low, Register<T> high) {
    return as<Narrower<T>>(in_register_order(unzip<sizeof(T) / 2, 0>(as<std::uint8_t>(low), as<std::uint8_t>(high))));
}

/// Clamps every lane to the range of To, an integer of the same or a smaller size.
template <Integer To, Integer T>
Register<T> clamp_to(Register<T> value) {
    if constexpr (std::cmp_less(std::numeric_limits<T>::min(), std::numeric_limits<To>::min())) {
        value = maximum(value, Register<T>(std::numeric_limits<To>::min()));
    }
    if constexpr (std::cmp_greater(std::numeric_limits<T>::max(), std::numeric_limits<To>::max())) {
        value = minimum(value, Register<T>(std::numeric_limits<To>::max()));
    }
    return value;
}

template <Integer To, Integer T>
    requires(2 * sizeof(To) == sizeof(T))
Register<To> narrow_saturating(Register<T> low, Register<T> high) {
    constexpr bool from_signed = std::is_signed_v<T>;
#if WEFT_NEON
    if constexpr (from_signed && std::same_as<To, std::int8_t>) {
        return vqmovn_high_s16(vqmovn_s16(low), high);
    } else if constexpr (from_signed && std::same_as<To, std::uint8_t>) {
        return vqmovun_high_s16(vqmovun_s16(low), high);
    } else if constexpr (from_signed && std::same_as<To, std::int16_t>) {
        return vqmovn_high_s32(vqmovn_s32(low), high);
    } else if constexpr (from_signed && std::same_as<To, std::uint16_t>) {
        return vqmovun_high_s32(vqmovun_s32(low), high);
    } else if constexpr (std::same_as<To, std::uint8_t>) {
        return vqmovn_high_u16(vqmovn_u16(low), high);
    } else if constexpr (std::same_as<To, std::uint16_t>) {
        return vqmovn_high_u32(vqmovn_u32(low), high);
    }
#else
    if constexpr (!from_signed) {
        using Lane = Signed<sizeof(T)>;
        return narrow_saturating<To>(as<Lane>(clamp_to<To>(low)), as<Lane>(clamp_to<To>(high)));
    } else if constexpr (std::same_as<To, std::int8_t>) {
        return as<To>(in_register_order(WEFT_X86(packs_epi16)(low, high)));
    } else if constexpr (std::same_as<To, std::uint8_t>) {
        return as<To>(in_register_order(WEFT_X86(packus_epi16)(low, high)));
    } else if constexpr (std::same_as<To, std::int16_t>) {
        return as<To>(in_register_order(WEFT_X86(packs_epi32)(low, high)));
    } else if constexpr (WEFT_AVX2) {
        return as<To>(in_register_order(WEFT_X86(packus_epi32)(low, high)));
    }
#endif
    else {
        return as<To>(narrow_wrapping(clamp_to<To>(low), clamp_to<To>(high)));
    }
}

/// Saturates four registers into one of bytes, with `change` applied to each lane while it has 16 bits. On AVX2 it
/// restores their order once, not after every step.
template <Integer To, class Change = std::identity>
    requires(sizeof(To) == 1)
Register<To> narrow_twice(const std::array<Register<std::int32_t>, 4>& parts, Change change = {}) {
#if WEFT_AVX2
    const __m256i low = change(Register<std::int16_t>(_mm256_packs_epi32(parts[0], parts[1])));
    const __m256i high = change(Register<std::int16_t>(_mm256_packs_epi32(parts[2], parts[3])));
    const __m256i packed = std::is_signed_v<To> ? _mm256_packs_epi16(low, high) : _mm256_packus_epi16(low, high);
    return _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
#else
    return narrow_saturating<To>(change(narrow_saturating<std::int16_t>(parts[0], parts[1])),
                                 change(narrow_saturating<std::int16_t>(parts[2], parts[3])));
#endif
}

template <class T>
Register<Narrower<T>> narrow_mask(Register<T> low, Register<T> high) {
    if constexpr (WEFT_NEON || sizeof(T) == 8) {
        return narrow_wrapping(low, high);
    } else {
        return narrow_saturating<Narrower<T>>(low, high);
    }
}

} // namespace weft::detail::inline WEFT_ISA::simd
