#pragma once

#include <weft/simd/floating.hpp>

// The registers of network layers: those of AVX-512 where the build has WEFT_AVX512, and otherwise the usual ones.
namespace weft::detail::inline WEFT_ISA::simd {

#if WEFT_AVX512
template <class T>
using Wide = xsimd::batch<T, xsimd::avx512bw>;
#define WEFT_WIDE_X86(intrinsic) _mm512_##intrinsic
#else
template <class T>
using Wide = Register<T>;
#define WEFT_WIDE_X86 WEFT_X86
#endif

using WideBytes = Wide<std::uint8_t>;
using WideIntegers = Wide<std::int32_t>;
using WideFloats = Wide<float>;

inline constexpr Index wide_bytes = WideBytes::size;
inline constexpr Index wide_lanes = WideFloats::size;
inline constexpr bool has_32_registers = WEFT_NEON || WEFT_AVX512;

template <class T>
struct WideVectorOf {
    using type [[gnu::vector_size(wide_bytes)]] = T;
};

/// Like `as`.
template <class T, class Vector>
[[gnu::always_inline]] inline Wide<T> as_wide(Vector vector) {
    if constexpr (requires { vector.data; }) {
        return as_wide<T>(vector.data);
    } else {
        return reinterpret_cast<typename Wide<T>::register_type>(vector);
    }
}

/// Like `vector_of`, in lanes of any type.
template <class T, class Lanes>
[[gnu::always_inline]] inline typename WideVectorOf<T>::type lanes_as(Lanes value) {
    return reinterpret_cast<typename WideVectorOf<T>::type>(value.data);
}

template <class T>
[[gnu::always_inline]] inline Wide<T> load_wide(const void* from) {
    // NEON's loads of other types may not alias, and on x86 GCC spills what was loaded as bytes.
    using Loaded = std::conditional_t<WEFT_NEON, std::uint8_t, T>;
    return as_wide<T>(Wide<Loaded>::load_unaligned(static_cast<const Loaded*>(from)));
}

template <class T>
[[gnu::always_inline]] inline void store_wide(void* to, Wide<T> value) {
    as_wide<std::uint8_t>(value).store_unaligned(static_cast<std::uint8_t*>(to));
}

/// Like `pinned`. GCC would load a value again for each of its uses.
template <class T>
[[gnu::always_inline]] inline Wide<T> pinned_wide(Wide<T> value) {
#if WEFT_AVX512
    asm("" : "+v"(value.data));
    return value;
#else
    return pinned(value);
#endif
}

#if WEFT_AVX512
inline __mmask64 first_bytes(Index count) {
    return count >= wide_bytes ? ~__mmask64{0} : (__mmask64{1} << std::max<Index>(count, 0)) - 1;
}

inline WideFloats rounded_product(WideFloats a, WideFloats b) { return pinned_wide(a * b); }

template <bool Fused = true>
WideFloats multiply_add(WideFloats a, WideFloats b, WideFloats c) {
    return Fused ? WideFloats(_mm512_fmadd_ps(a, b, c)) : rounded_product(a, b) + c;
}

inline WideFloats quotient(WideFloats a, WideFloats b) { return _mm512_div_ps(a, b); }
inline WideFloats square_root(WideFloats value) { return _mm512_sqrt_ps(value); }
inline WideFloats at_least(WideFloats value, float limit) { return _mm512_max_ps(WideFloats(limit), value); }

template <class T>
Wide<T> maximum(Wide<T> a, Wide<T> b) {
    if constexpr (std::same_as<T, float>) {
        constexpr int greater_with_its_sign = 5;
        return _mm512_mask_range_ps(as_wide<float>(WideIntegers(-1)), _mm512_cmp_ps_mask(a.data, b.data, _CMP_ORD_Q),
                                    a.data, b.data, greater_with_its_sign);
    } else {
        return xsimd::max(a, b);
    }
}
#else
/// Moves fewer bytes than a register holds, a multiple of Least.
template <Index Least, Index Piece = wide_bytes / 2>
WEFT_IN_LOOP inline void move_few(std::byte* to, const std::byte* from, Index count) {
    if ((count & Piece) != 0) {
        const Index done = count & (wide_bytes - 2 * Piece);
        std::memcpy(to + done, from + done, Piece);
    }
    if constexpr (Piece > Least) {
        move_few<Least, Piece / 2>(to, from, count);
    }
}
#endif

/// Reads no more than `count` bytes, which are whole lanes. The other lanes are 0.
template <class T>
WEFT_IN_LOOP inline Wide<T> load_first(const std::byte* from, Index count) {
#if WEFT_AVX512
    const bool is_whole = __builtin_constant_p(count) != 0 && count >= wide_bytes;
    return is_whole ? load_wide<T>(from) : as_wide<T>(_mm512_maskz_loadu_epi8(first_bytes(count), from));
#else
    if (count >= wide_bytes) {
        return load_wide<T>(from);
    }
    typename WideVectorOf<T>::type lanes{};
    if constexpr (sizeof(T) == 4) {
#if WEFT_AVX2
        const Integers wanted =
            less(Integers(_mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28)), Integers(static_cast<int>(count)));
        return as<T>(_mm256_maskload_ps(reinterpret_cast<const float*>(from), wanted));
#else
        repeat<3>([&](std::size_t k) {
            lanes[k] = 4 * static_cast<Index>(k) < count ? reinterpret_cast<const T*>(from)[k] : 0;
        });
#endif
    } else {
        move_few<sizeof(T)>(reinterpret_cast<std::byte*>(&lanes), from, std::max<Index>(count, 0));
    }
    return as_wide<T>(lanes);
#endif
}

/// The same with `otherwise` in the other lanes. `count` may be 0 or less.
WEFT_IN_LOOP inline WideFloats load_first_or(const std::byte* from, Index count, WideFloats otherwise) {
    typename WideVectorOf<std::int32_t>::type offsets{};
    repeat<wide_lanes>([&](std::size_t lane) { offsets[lane] = 4 * static_cast<std::int32_t>(lane); });
    return as_wide<float>(offsets < static_cast<std::int32_t>(count) ? lanes_as<float>(load_first<float>(from, count))
                                                                     : lanes_as<float>(otherwise));
}

/// Writes no more than `count` bytes, which are whole lanes, and at least one.
template <class T>
WEFT_IN_LOOP inline void store_first(std::byte* to, Wide<T> value, Index count) {
    if (count >= wide_bytes) {
        store_wide(to, value);
        return;
    }
#if WEFT_AVX512
    _mm512_mask_storeu_epi8(to, first_bytes(count), as_wide<std::uint8_t>(value));
#else
    std::array<std::byte, wide_bytes> bytes;
    store_wide(bytes.data(), value);
    move_few<sizeof(T)>(to, bytes.data(), count);
#endif
}

/// No more than `count` unsigned bytes, each in a lane of 32 bits.
WEFT_IN_LOOP inline WideIntegers load_codes(const std::byte* from, Index count) {
#if WEFT_AVX512
    return _mm512_cvtepu8_epi32(_mm_maskz_loadu_epi8(static_cast<__mmask16>(first_bytes(count)), from));
#else
    Unsigned<wide_lanes> codes = 0;
    if (count >= wide_lanes) {
        std::memcpy(&codes, from, sizeof(codes));
    } else {
        for (Index k = 0; k < count; ++k) {
            codes |= static_cast<decltype(codes)>(from[k]) << (8 * k);
        }
    }
#if WEFT_NEON
    return as<std::int32_t>(
        vqtbl1q_u8(as<std::uint8_t>(Words(codes)), as<std::uint8_t>(int32x4_t{-256, -255, -254, -253})));
#elif WEFT_AVX2
    return _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(codes)));
#else
    return _mm_unpacklo_epi16(_mm_unpacklo_epi8(Words(codes), _mm_setzero_si128()), _mm_setzero_si128());
#endif
#endif
}

/// Those codes less a zero point, as floats. `flip` is 128 for signed codes, and else 0.
WEFT_IN_LOOP inline WideFloats reals_of_codes(WideIntegers codes, std::int32_t flip, std::int32_t zero) {
    // Below the exponent of 2^23 an integer's bits count in ones.
    return as_wide<float>(codes ^ WideIntegers(0x4B000000 | flip)) -
           WideFloats(0x1p23F + static_cast<float>(zero + flip));
}

/// For values that fit. Halves go to even.
WEFT_IN_LOOP inline WideIntegers nearest_integers(WideFloats value) {
#if WEFT_AVX512
    return _mm512_cvtps_epi32(value);
#else
    return to_integer_in_range<Rounding::nearest_even>(value);
#endif
}

/// For values that fit. Halves go away from 0.
WEFT_IN_LOOP inline WideIntegers rounded_away(WideFloats value) {
#if WEFT_NEON
    return vcvtaq_s32_f32(value);
#else
    return WEFT_WIDE_X86(cvttps_epi32)(value + ((value & WideFloats(-0.0F)) | WideFloats(0x1.fffffep-2F)));
#endif
}

/// The greater, where neither NaN nor the sign of 0 matters.
WEFT_IN_LOOP inline WideFloats quick_maximum(WideFloats a, WideFloats b) {
#if WEFT_NEON
    return vmaxq_f32(a, b);
#else
    return WEFT_WIDE_X86(max_ps)(a, b);
#endif
}

/// Gives the bits of `clamp`, for bounds that are neither NaN nor -0.
class Bounds {
public:
    WEFT_IN_LOOP Bounds(float low, float high)
        : low_(low), high_(high), zero_(low == 0 ? 0.0F : -0.0F), has_low_(low > -none), has_high_(high < none) {}

    WEFT_IN_LOOP WideFloats operator()(WideFloats value) const { return lowered(raised(value)); }

    /// Skips an infinite bound, since minima and maxima compete with products for the same execution units.
    template <std::size_t Count>
    WEFT_IN_LOOP void apply(std::array<WideFloats, Count>& values) const {
        if (has_low_) {
#pragma GCC unroll 32
            for (std::size_t k = 0; k < Count; ++k) {
                values[k] = raised(values[k]);
            }
        }
        if (has_high_) {
#pragma GCC unroll 32
            for (std::size_t k = 0; k < Count; ++k) {
                values[k] = lowered(values[k]);
            }
        }
    }

private:
    static constexpr float none = std::numeric_limits<float>::infinity();

#if WEFT_NEON
    WEFT_IN_LOOP WideFloats raised(WideFloats value) const { return vmaxq_f32(value, low_); }
    WEFT_IN_LOOP WideFloats lowered(WideFloats value) const { return vminq_f32(value, high_); }
#else
    // These keep their second operand if it is NaN, or -0 against 0, which the sum then mends.
    WEFT_IN_LOOP WideFloats raised(WideFloats value) const {
        return WideFloats(WEFT_WIDE_X86(max_ps)(low_, value)) + zero_;
    }
    WEFT_IN_LOOP WideFloats lowered(WideFloats value) const { return WEFT_WIDE_X86(min_ps)(high_, value); }
#endif

    WideFloats low_;
    WideFloats high_;
    [[maybe_unused]] WideFloats zero_;
    bool has_low_;
    bool has_high_;
};

template <std::size_t Distance, class T, std::size_t... I>
WEFT_IN_LOOP inline Wide<T> swap_lanes(Wide<T> value, std::index_sequence<I...> /*lanes*/) {
    return as_wide<T>(__builtin_shufflevector(lanes_as<T>(value), lanes_as<T>(value), (I ^ Distance)...));
}

/// Joins the two halves of the lanes, then of what is left, and so on. Every lane gets the result.
template <std::size_t Distance = wide_lanes / 2, class T, class Join>
WEFT_IN_LOOP inline Wide<T> join_lanes(Wide<T> value, const Join& join) {
    if constexpr (Distance == 0) {
        return value;
    } else {
        return join_lanes<Distance / 2>(
            join(value, swap_lanes<Distance>(value, std::make_index_sequence<wide_lanes>{})), join);
    }
}

/// Transposes a square of floats.
template <std::size_t Distance = wide_lanes / 2>
WEFT_IN_LOOP inline void transpose_wide(std::array<WideFloats, wide_lanes>& rows) {
    [&]<std::size_t... I>(std::index_sequence<I...>) WEFT_IN_LOOP {
        repeat<wide_lanes / 2>([&](std::size_t pair) WEFT_IN_LOOP {
            const std::size_t first = pair / Distance * 2 * Distance + pair % Distance;
            auto a = lanes_as<float>(rows[first]);
            auto b = lanes_as<float>(rows[first + Distance]);
            rows[first] = as_wide<float>(
                __builtin_shufflevector(a, b, ((I & Distance) == 0 ? I : I - Distance + sizeof...(I))...));
            rows[first + Distance] = as_wide<float>(
                __builtin_shufflevector(a, b, ((I & Distance) == 0 ? I + Distance : I + sizeof...(I))...));
        });
    }(std::make_index_sequence<wide_lanes>{});
    if constexpr (Distance > 1) {
        transpose_wide<Distance / 2>(rows);
    }
}

/// Applies a function of the usual registers.
template <class Function>
WEFT_IN_LOOP inline WideFloats by_registers(WideFloats value, const Function& function) {
#if WEFT_AVX512
    const Floats low = function(Floats(_mm512_castps512_ps256(value)));
    const Floats high = function(Floats(_mm512_extractf32x8_ps(value.data, 1)));
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high.data, 1);
#else
    return function(value);
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
