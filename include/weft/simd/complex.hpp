#pragma once

#include <weft/simd/convert.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t N>
using ComplexBatch = Batch<std::complex<float>, N>;

/// (ar br - ai bi, ar bi + ai br), each product rounded first. xsimd's complex batches fuse them.
template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_product(const ComplexBatch<N>& a, const ComplexBatch<N>& b) {
    using simd::as;
    using simd::rounded_product;
    return {generate<ComplexBatch<N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
#if WEFT_NEON
        const std::size_t real = i / 2 * 2;
        simd::Floats by_real = rounded_product(as<float>(a.registers[real]), as<float>(b.registers[i]));
        simd::Floats by_imaginary = rounded_product(as<float>(a.registers[real + 1]), as<float>(b.registers[i ^ 1]));
        return as<std::uint32_t>(i == real ? by_real - by_imaginary : by_real + by_imaginary);
#else
        const auto x = as<float>(a.registers[i]).data;
        const auto y = as<float>(b.registers[i]).data;
        simd::Floats swapped = simd::swap_parts(y);
#if WEFT_AVX2
        return as<std::uint64_t>(_mm256_addsub_ps(rounded_product(_mm256_moveldup_ps(x), y),
                                                  rounded_product(_mm256_movehdup_ps(x), swapped)));
#else
        simd::Floats negate_real = _mm_setr_ps(-0.0F, 0.0F, -0.0F, 0.0F);
        return as<std::uint64_t>(rounded_product(_mm_shuffle_ps(x, x, 0xA0), y) +
                                 (rounded_product(_mm_shuffle_ps(x, x, 0xF5), swapped) ^ negate_real));
#endif
#endif
    })};
}

template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_from_samples(const Batch<ComplexInt16, N>& samples) {
#if WEFT_NEON
    return {generate<ComplexBatch<N>::register_count>([&](std::size_t i) {
        const auto pairs = simd::as<std::int32_t>(samples.registers[i / 2]);
        return simd::as<std::uint32_t>(
            simd::to_float(simd::shift_right(i % 2 == 0 ? simd::shift_left(pairs, 16) : pairs, 16)));
    })};
#else
    return split_registers<std::complex<float>>(samples, [](auto half, auto pairs) {
        return simd::as<std::uint64_t>(simd::to_float(simd::widen<half>(simd::as<std::int16_t>(pairs))));
    });
#endif
}

template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_conjugate(const ComplexBatch<N>& numbers) {
    using Lane = LaneOf<std::complex<float>>;
    const simd::Register<Lane> sign(Lane{1} << (8 * sizeof(Lane) - 1));
    return {generate<ComplexBatch<N>::register_count>(
        [&](std::size_t i) { return WEFT_NEON && i % 2 == 0 ? numbers.registers[i] : numbers.registers[i] ^ sign; })};
}

/// Applies a function of floats to the real parts and to the imaginary parts.
template <class Function, std::size_t N, class... Others>
WEFT_IN_LOOP inline ComplexBatch<N> per_part(const Function& function, const ComplexBatch<N>& first,
                                             const Others&... others) {
    return {generate<ComplexBatch<N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
        return simd::as<LaneOf<std::complex<float>>>(
            function(simd::as<float>(first.registers[i]), simd::as<float>(others.registers[i])...));
    })};
}

template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_of(const Batch<float, N>& real, const Batch<float, N>& imaginary) {
    using namespace simd;
    return {generate<ComplexBatch<N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
        auto first = as<std::uint8_t>(real.registers[i / 2]);
        auto second = as<std::uint8_t>(imaginary.registers[i / 2]);
        if constexpr (WEFT_NEON) {
            return as<LaneOf<std::complex<float>>>(i % 2 == 0 ? first : second);
        } else {
            first = in_register_order(first);
            second = in_register_order(second);
            return as<LaneOf<std::complex<float>>>(i % 2 == 0 ? zip<4, 0>(first, second) : zip<4, 1>(first, second));
        }
    })};
}

/// The real parts, or with 1 the imaginary ones.
template <std::size_t Part, std::size_t N>
WEFT_IN_LOOP inline Batch<float, N> complex_part(const ComplexBatch<N>& numbers) {
    using namespace simd;
    return join_registers<float>(numbers, [](auto low, auto high) WEFT_IN_LOOP {
        if constexpr (WEFT_NEON) {
            return as<float>(Part == 0 ? low : high);
        } else {
            return as<float>(in_register_order(unzip<4, Part>(as<std::uint8_t>(low), as<std::uint8_t>(high))));
        }
    });
}

/// Each part in the other's place.
template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_swapped(const ComplexBatch<N>& numbers) {
    if constexpr (WEFT_NEON) {
        return {generate<ComplexBatch<N>::register_count>([&](std::size_t i) { return numbers.registers[i ^ 1]; })};
    } else {
        return per_part([](simd::Floats parts) { return simd::swap_parts(parts); }, numbers);
    }
}

/// Both parts times a real number.
template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_scaled(const ComplexBatch<N>& numbers, const Batch<float, N>& factors) {
    return per_part([](auto x, auto y) { return simd::rounded_product(x, y); }, numbers, complex_of(factors, factors));
}

/// In both parts, the power of two that brings the larger to between 2 and 4, or as near as a float can.
template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_normalizer(const ComplexBatch<N>& numbers) {
    using namespace simd;
    const auto of_parts = [](Floats own, Floats other) WEFT_IN_LOOP {
        Integers exponent(0x7F800000);
        Integers larger = maximum(as<std::int32_t>(own) & exponent, as<std::int32_t>(other) & exponent);
        return as<float>(exponent - maximum(larger, Integers(0x00800000)));
    };
    return per_part(of_parts, numbers, complex_swapped(numbers));
}

/// Whether all parts are 0 or from 2^-24 to 2^24, where scaling them changes no bit of a quotient.
template <std::size_t N>
WEFT_IN_LOOP inline bool are_moderate(const ComplexBatch<N>& a, const ComplexBatch<N>& b) {
    using namespace simd;
    Words least(UINT32_MAX);
    Words most(0);
    repeat<2 * ComplexBatch<N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
        auto magnitudes = as<std::uint32_t>(without_sign(as<float>((i % 2 == 0 ? a : b).registers[i / 2])));
        least = minimum(least, magnitudes - Words(1));
        most = maximum(most, magnitudes);
    });
    return !any_lane(less(least, Words(0x33800000)) | less(Words(0x4B800000), most));
}

/// a conj(b) / |b|^2, with each scaled by a power of two so that nothing overflows or vanishes before the quotient
/// does.
template <std::size_t N>
WEFT_IN_LOOP inline ComplexBatch<N> complex_quotient(const ComplexBatch<N>& a, const ComplexBatch<N>& b) {
    using namespace simd;
    const auto times = [](Floats x, Floats y) { return rounded_product(x, y); };
    if (are_moderate(a, b)) [[likely]] {
        auto parts = per_part(times, b, b);
        return per_part([](Floats product, Floats own, Floats other) { return quotient(product, own + other); },
                        complex_product(a, complex_conjugate(b)), parts, complex_swapped(parts));
    }
    auto a_scale = complex_normalizer(a);
    auto b_scale = complex_normalizer(b);
    auto divisor = per_part(times, b, b_scale);
    auto squares = per_part(times, divisor, divisor);
    const auto divide = [&](Floats product, Floats square, Floats other_square, Floats down, Floats up) WEFT_IN_LOOP {
        // The ratio of the scales may be no float, but its two halves are.
        Integers exponent = as<std::int32_t>(up) - as<std::int32_t>(down);
        Integers half = (exponent >> 24) << 23;
        Integers one(0x3F800000);
        return times(times(quotient(product, square + other_square), as<float>(one + half)),
                     as<float>(one + (exponent - half)));
    };
    return per_part(divide, complex_product(per_part(times, a, a_scale), complex_conjugate(divisor)), squares,
                    complex_swapped(squares), a_scale, b_scale);
}

/// re * re + im * im.
template <std::size_t N>
WEFT_IN_LOOP inline Batch<float, N> complex_norm(const ComplexBatch<N>& numbers) {
    return join_registers<float>(numbers, [](auto low, auto high) {
        using simd::as;
        simd::Floats first = simd::rounded_product(as<float>(low), as<float>(low));
        simd::Floats second = simd::rounded_product(as<float>(high), as<float>(high));
#if WEFT_NEON
        return first + second;
#else
        simd::Floats sums = as<float>(simd::unzip<4, 0>(as<std::uint8_t>(first), as<std::uint8_t>(second))) +
                                  as<float>(simd::unzip<4, 1>(as<std::uint8_t>(first), as<std::uint8_t>(second)));
        return as<float>(simd::in_register_order(as<std::uint8_t>(sums)));
#endif
    });
}

/// sqrt(re * re + im * im). Where the squares would overflow or vanish, the number is first scaled by a power of two.
template <std::size_t N>
WEFT_IN_LOOP inline Batch<float, N> complex_length(const ComplexBatch<N>& numbers) {
    using namespace simd;
    const auto is_small = [](Floats norm) { return less(norm, Floats(0x1p-100F)); };
    const auto is_large = [](Floats norm) { return less(Floats(std::numeric_limits<float>::max()), norm); };
    auto norms = complex_norm(numbers);
    Integers unusual(0);
    repeat<norms.register_count>(
        [&](std::size_t i) { unusual |= is_small(norms.registers[i]) | is_large(norms.registers[i]); });
    if (!any_lane(unusual)) [[likely]] {
        return per_register([](Floats norm) { return square_root(norm); }, norms);
    }
    const auto scales = [&](float if_small, float if_large) {
        return per_register(
            [&](Floats norm) {
                return blend(is_small(norm), Floats(if_small), blend(is_large(norm), Floats(if_large), Floats(1.0F)));
            },
            norms);
    };
    return per_register([](Floats norm, Floats scale) { return rounded_product(square_root(norm), scale); },
                        complex_norm(complex_scaled(numbers, scales(0x1p100F, 0x1p-70F))), scales(0x1p-100F, 0x1p70F));
}

} // namespace weft::detail::inline WEFT_ISA
