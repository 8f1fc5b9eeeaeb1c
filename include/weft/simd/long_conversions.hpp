#pragma once

#include <weft/core/overflow.hpp>
#include <weft/core/rounding.hpp>
#include <weft/simd/register.hpp>

// Conversions from and to numbers of 64 bits, in the compiler's own vectors. It finds the instructions that each set
// has.
namespace weft::detail::inline WEFT_ISA::simd {

inline constexpr std::size_t long_lanes = register_bytes / 8;

template <class T>
struct LongVectorOf {
    using type [[gnu::vector_size(long_lanes * sizeof(T))]] = T;
};

/// As many as a register has lanes of 64 bits.
template <class T>
using Long = typename LongVectorOf<T>::type;

/// Between integers by `Rule`, or to the nearest float.
template <class To, Overflow Rule, class From>
WEFT_IN_LOOP inline Long<To> converted_long(Long<From> values) {
    if constexpr (std::integral<To> && Rule == Overflow::saturate) {
        using Limits = std::numeric_limits<To>;
        if constexpr (std::cmp_less(std::numeric_limits<From>::min(), Limits::min())) {
            values = values < From{Limits::min()} ? From{Limits::min()} : values;
        }
        if constexpr (std::cmp_greater(std::numeric_limits<From>::max(), Limits::max())) {
            values = values > From{Limits::max()} ? From{Limits::max()} : values;
        }
    }
#if WEFT_AVX2
    // GCC converts these in halves.
    if constexpr (sizeof(From) == 2) {
        const __m128i shorts = _mm_cvtsi64_si128(reinterpret_cast<std::int64_t>(values));
        return _mm256_cvtepi32_pd(std::is_signed_v<From> ? _mm_cvtepi16_epi32(shorts) : _mm_cvtepu16_epi32(shorts));
    } else if constexpr (std::same_as<From, std::int32_t> && std::same_as<To, double>) {
        return _mm256_cvtepi32_pd(reinterpret_cast<__m128i>(values));
    } else if constexpr (std::same_as<From, float>) {
        return _mm256_cvtps_pd(values);
    }
#endif
    return __builtin_convertvector(values, Long<To>);
}

/// Rounds, then saturates; NaN gives 0.
template <std::integral To, Rounding Mode>
    requires(Mode != Rounding::down)
WEFT_IN_LOOP inline Long<To> whole_long(Long<double> values) {
    using Bits = Long<std::int64_t>;
    const Bits sign = reinterpret_cast<Bits>(values) & INT64_MIN;
    const auto signed_like = [&](double magnitude) {
        return reinterpret_cast<Long<double>>(sign | std::bit_cast<std::int64_t>(magnitude));
    };
    if constexpr (Mode == Rounding::nearest_away) {
        values += signed_like(0x1.fffffffffffffp-2);
    } else if constexpr (Mode == Rounding::nearest_even) {
        // From 2^52 on, doubles are whole.
        const auto magnitude = reinterpret_cast<Long<double>>(reinterpret_cast<Bits>(values) ^ sign);
        values = magnitude < 0x1p52 ? (values + signed_like(0x1p52)) - signed_like(0x1p52) : values;
    }
    constexpr auto least = static_cast<double>(std::numeric_limits<To>::min());
    constexpr double beyond =
        2 * static_cast<double>(std::numeric_limits<To>::max() - (std::numeric_limits<To>::max() >> 1));
    const Long<double> raised = values > least ? values : least;
    const Long<double> inside = values < beyond ? raised : 0;
    return __builtin_convertvector(inside, Long<To>) |
           (__builtin_convertvector(values >= beyond, Long<To>) & std::numeric_limits<To>::max());
}

/// To a narrower float, whose last bit is set if anything was lost. A further rounding of that is the right one.
template <std::floating_point To, class From>
WEFT_IN_LOOP inline Long<To> odd_long(Long<From> values) {
    using Bits = Long<std::uint64_t>;
    const auto sticky = [](Bits bits, std::uint64_t dropped) {
        return (bits | ((bits & dropped) + dropped)) & ~dropped;
    };
    const auto bits = reinterpret_cast<Bits>(values);
    if constexpr (std::integral<From>) {
        constexpr std::uint64_t below = std::is_signed_v<From> ? std::uint64_t{1} << 53U : 0;
        values =
            reinterpret_cast<Long<From>>(bits + below < (std::uint64_t{1} << 53U) + below ? bits : sticky(bits, 0x7FF));
    } else {
        // 13 bits of fraction are two more than a 16-bit float has, and fit a subnormal float wherever that matters.
        values = reinterpret_cast<Long<From>>(sticky(bits, (std::uint64_t{1} << 39U) - 1));
    }
    return __builtin_convertvector(values, Long<To>);
}

} // namespace weft::detail::inline WEFT_ISA::simd
