#pragma once

#include <weft/simd/wide.hpp>
#include <weft/simd/widening.hpp>

// From 32-bit sums back to codes, with the two roundings of gemmlowp, TFLite and ACL. Lanes is Integers or
// WideIntegers.
namespace weft::detail::inline WEFT_ISA::simd {

template <class T, class Lanes>
struct SameSizeVector {
    using type [[gnu::vector_size(sizeof(Lanes))]] = T;
};

/// As the compiler's vector of T.
template <class T, class Lanes>
[[gnu::always_inline]] inline auto viewed_as(Lanes value) {
    return reinterpret_cast<typename SameSizeVector<T, Lanes>::type>(value.data);
}

template <class Lanes, class Vector>
[[gnu::always_inline]] inline Lanes from_vector(Vector vector) {
    return reinterpret_cast<typename Lanes::register_type>(vector);
}

#if !WEFT_NEON
/// The signed products of the even lanes.
inline Integers even_products(Integers a, Integers b) {
#if WEFT_AVX2
    return _mm256_mul_epi32(a, b);
#else
    return _mm_sub_epi64(_mm_mul_epu32(a, b),
                         _mm_slli_epi64(((shift_right(a, 31) & b) + (shift_right(b, 31) & a)).data, 32));
#endif
}
#endif
#if WEFT_AVX512
inline WideIntegers even_products(WideIntegers a, WideIntegers b) { return _mm512_maskz_mul_epi32(0xFF, a, b); }
#endif

template <class Lanes>
WEFT_IN_LOOP inline Lanes odd_lanes(Lanes value) {
    return from_vector<Lanes>(viewed_as<std::uint64_t>(value) >> 32);
}

/// The upper halves of two vectors of 64-bit lanes, in turn.
template <class Lanes, class Vector>
WEFT_IN_LOOP inline Lanes upper_halves(Vector even, Vector odd) {
    return []<std::size_t... I>(auto a, auto b, std::index_sequence<I...>) WEFT_IN_LOOP {
        return from_vector<Lanes>(__builtin_shufflevector(a, b, ((I | 1) + I % 2 * sizeof...(I))...));
    }(viewed_as<std::int32_t>(from_vector<Lanes>(even)), viewed_as<std::int32_t>(from_vector<Lanes>(odd)),
           std::make_index_sequence<Lanes::size>{});
}

/// A multiplier and a shift from -31 to 31 for each lane.
template <class Lanes>
class FixedScales {
public:
    WEFT_IN_LOOP FixedScales(Lanes multipliers, Lanes shifts)
        : multipliers_(multipliers), right_(xsimd::max(shifts, Lanes(0))), left_(right_ - shifts) {}

    WEFT_IN_LOOP Lanes operator()(Lanes value) const {
#if WEFT_NEON
        Lanes high = vqrdmulhq_s32(vqshlq_s32(value, left_), multipliers_);
        // The shift takes halves up, so negative values lose 1 first.
        return vrshlq_s32(vsraq_n_s32(high, high & -right_, 31), -right_);
#else
        const auto doubled = [](Lanes x, Lanes y) WEFT_IN_LOOP {
            return (viewed_as<std::uint64_t>(even_products(x, y)) + (1U << 30)) << 1;
        };
        Lanes shifted = shift_left_saturating(value);
        auto high = viewed_as<std::int32_t>(
            upper_halves<Lanes>(doubled(shifted, multipliers_), doubled(odd_lanes(shifted), odd_lanes(multipliers_))));
        high = high == INT32_MIN ? ~high : high;
        auto right = viewed_as<std::uint32_t>(right_);
        auto magnitude = viewed_as<std::uint32_t>(from_vector<Lanes>(high < 0 ? -high : high));
        auto rounded = viewed_as<std::int32_t>(from_vector<Lanes>((magnitude + ((1U << right) >> 1)) >> right));
        return from_vector<Lanes>(high < 0 ? -rounded : rounded);
#endif
    }

private:
    WEFT_IN_LOOP Lanes shift_left_saturating(Lanes value) const {
        auto lanes = viewed_as<std::int32_t>(value);
        auto shifted = viewed_as<std::int32_t>(
            from_vector<Lanes>(viewed_as<std::uint32_t>(value) << viewed_as<std::uint32_t>(left_)));
        return from_vector<Lanes>((shifted >> viewed_as<std::int32_t>(left_)) == lanes ? shifted
                                                                                       : (lanes >> 31) ^ INT32_MAX);
    }

    Lanes multipliers_;
    Lanes right_;
    Lanes left_;
};

/// The same for shifts above 0 and multipliers from 0 up. If it `Rectifies`, a negative result is any that is not above
/// 0.
template <bool Rectifies>
class ShrinkingScales {
public:
#if WEFT_NEON
    WEFT_IN_LOOP ShrinkingScales(WideIntegers multipliers, WideIntegers shifts)
        : multipliers_(multipliers), left_(-shifts) {}

    WEFT_IN_LOOP WideIntegers operator()(WideIntegers value) const {
        const int32x4_t high = vqrdmulhq_s32(value, multipliers_);
        return vrshlq_s32(Rectifies ? high : vsraq_n_s32(high, high, 31), left_);
    }

private:
    WideIntegers multipliers_;
    WideIntegers left_;
#else
    // Both roundings are one addition to the product.
    WEFT_IN_LOOP ShrinkingScales(WideIntegers multipliers, WideIntegers shifts)
        : even_(multipliers), odd_(odd_lanes(multipliers)), right_(shifts - WideIntegers(1)) {
        auto halves = lanes_as<std::uint64_t>(as_wide<std::int32_t>(1U << lanes_as<std::uint32_t>(right_)));
        even_halves_ = as_wide<std::int32_t>(((halves << 32) >> 1) + (1U << 30));
        odd_halves_ = as_wide<std::int32_t>(((halves >> 32) << 31) + (1U << 30));
    }

    WEFT_IN_LOOP WideIntegers operator()(WideIntegers value) const {
        const auto rounded = [](WideIntegers x, WideIntegers multipliers, WideIntegers halves) WEFT_IN_LOOP {
            auto sum = lanes_as<std::uint64_t>(even_products(x, multipliers)) + lanes_as<std::uint64_t>(halves);
            return Rectifies ? sum : sum - (lanes_as<std::uint64_t>(x) & (1U << 31));
        };
        auto high = upper_halves<WideIntegers>(rounded(value, even_, even_halves_),
                                               rounded(odd_lanes(value), odd_, odd_halves_));
        return as_wide<std::int32_t>(lanes_as<std::int32_t>(high) >> lanes_as<std::int32_t>(right_));
    }

private:
    WideIntegers even_;
    WideIntegers odd_;
    WideIntegers right_;
    WideIntegers even_halves_;
    WideIntegers odd_halves_;
#endif
};

/// clamp(value + offset) as unsigned bytes, whose top bits are then flipped by `flip`.
class CodeRange {
public:
    WEFT_IN_LOOP CodeRange(std::int16_t offset, std::uint8_t low, std::uint8_t high, std::uint8_t flip)
        : offset_(offset), low_(low), high_(high), flip_(flip), is_plain_(low == 0 && high == 255 && flip == 0) {}

    WEFT_IN_LOOP WideBytes operator()(const std::array<WideIntegers, 4>& parts) const {
#if WEFT_NEON
        const auto moved = [&](std::size_t k) {
            return Wide<std::int16_t>(vqaddq_s16(narrow_saturating<std::int16_t>(parts[k], parts[k + 1]), offset_));
        };
        WideBytes codes = narrow_saturating<std::uint8_t>(moved(0), moved(2));
#else
        const auto moved = [&](std::size_t k) {
            return WEFT_WIDE_X86(adds_epi16)(WEFT_WIDE_X86(packs_epi32)(parts[k], parts[k + 1]), offset_);
        };
        WideBytes codes = WEFT_WIDE_X86(packus_epi16)(moved(0), moved(2));
#endif
#if WEFT_AVX512
        codes = _mm512_maskz_permutexvar_epi32(
            0xFFFF, _mm512_setr_epi32(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15), codes);
#elif WEFT_AVX2
        codes = _mm256_permutevar8x32_epi32(codes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
#endif
        return is_plain_ ? codes : xsimd::min(xsimd::max(codes, low_), high_) ^ flip_;
    }

private:
    Wide<std::int16_t> offset_;
    WideBytes low_;
    WideBytes high_;
    WideBytes flip_;
    bool is_plain_;
};

} // namespace weft::detail::inline WEFT_ISA::simd
