#pragma once

#include <weft/simd/floating.hpp>

// Four floats on every instruction set, for sums whose order must not depend on a register's width.
namespace weft::detail::inline WEFT_ISA::simd {

using Quad [[gnu::vector_size(16)]] = float;

WEFT_IN_LOOP inline Quad load_quad(const float* from) {
    Quad value;
    std::memcpy(&value, from, sizeof(value));
    return value;
}

WEFT_IN_LOOP inline void store_quad(float* to, Quad value) { std::memcpy(to, &value, sizeof(value)); }

WEFT_IN_LOOP inline Quad quad_of(float value) { return Quad{value, value, value, value}; }

/// a * b + c, fused where multiply_add is.
WEFT_IN_LOOP inline Quad multiply_add_quads(Quad a, Quad b, Quad c) {
#if WEFT_NEON
    return vfmaq_f32(c, a, b);
#elif WEFT_FMA
    return _mm_fmadd_ps(a, b, c);
#else
    Quad product = a * b;
    asm("" : "+x"(product));
    return product + c;
#endif
}

WEFT_IN_LOOP inline float sum_of_quad(Quad value) { return (value[0] + value[2]) + (value[1] + value[3]); }

} // namespace weft::detail::inline WEFT_ISA::simd
