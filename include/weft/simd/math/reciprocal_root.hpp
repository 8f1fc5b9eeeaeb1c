#pragma once

#include <weft/simd/math/approximation.hpp>

// 1 / sqrt(x) from the processor's own estimate, so its last bit may also differ between makes.
namespace weft::detail::inline WEFT_ISA {

template <std::size_t N>
WEFT_IN_LOOP inline Batch<float, N> reciprocal_root(const Batch<float, N>& values) {
    using simd::Floats;
#if WEFT_NEON
    // fmulx takes 0 times infinity as 2, and two steps then bring the estimates at 0 and infinity back to themselves.
    const auto refined = [](Floats x, Floats estimate) {
        return simd::rounded_product(estimate, vrsqrtsq_f32(vmulxq_f32(x, estimate), estimate));
    };
    return per_register([&](Floats x) { return refined(x, refined(x, vrsqrteq_f32(x))); }, values);
#else
    constexpr auto quick = [](Floats x) {
        Floats estimate = WEFT_X86(rsqrt_ps)(x);
        Floats excess = simd::multiply_add(simd::rounded_product(x, estimate), estimate, Floats(-1.0F));
        Floats step = simd::polynomial(excess, -0.5F, 0.375F);
        return simd::Attempt{simd::multiply_add(simd::rounded_product(estimate, excess), step, estimate),
                             simd::is_unusual(x)};
    };
    constexpr auto careful = [](Floats x) { return simd::quotient(Floats(1.0F), simd::square_root(x)); };
    return Attempted<quick, careful>{}(values);
#endif
}

} // namespace weft::detail::inline WEFT_ISA
