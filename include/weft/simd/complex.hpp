#pragma once

#include <weft/simd/batch.hpp>
#include <weft/simd/floating.hpp>

namespace weft::detail::inline WEFT_ISA {

template <std::size_t N>
using ComplexBatch = Batch<std::complex<float>, N>;

/// (ar br - ai bi, ar bi + ai br), each product rounded first. xsimd's complex batches fuse them.
template <std::size_t N>
[[gnu::always_inline]] inline ComplexBatch<N> complex_product(const ComplexBatch<N>& a, const ComplexBatch<N>& b) {
    using simd::as;
    using simd::rounded_product;
    return {generate<ComplexBatch<N>::register_count>([&](std::size_t i) __attribute__((always_inline)) {
#if WEFT_NEON
        const std::size_t real = i / 2 * 2;
        const simd::Floats by_real = rounded_product(as<float>(a.registers[real]), as<float>(b.registers[i]));
        const simd::Floats by_imaginary =
            rounded_product(as<float>(a.registers[real + 1]), as<float>(b.registers[i ^ 1]));
        return as<std::uint32_t>(i == real ? by_real - by_imaginary : by_real + by_imaginary);
#else
        const auto x = as<float>(a.registers[i]).data;
        const auto y = as<float>(b.registers[i]).data;
        const simd::Floats swapped = WEFT_X86(shuffle_ps)(y, y, 0xB1);
#if WEFT_AVX2
        return as<std::uint64_t>(_mm256_addsub_ps(rounded_product(_mm256_moveldup_ps(x), y),
                                                  rounded_product(_mm256_movehdup_ps(x), swapped)));
#else
        const simd::Floats negate_real = _mm_setr_ps(-0.0F, 0.0F, -0.0F, 0.0F);
        return as<std::uint64_t>(rounded_product(_mm_shuffle_ps(x, x, 0xA0), y) +
                                 (rounded_product(_mm_shuffle_ps(x, x, 0xF5), swapped) ^ negate_real));
#endif
#endif
    })};
}

} // namespace weft::detail::inline WEFT_ISA
