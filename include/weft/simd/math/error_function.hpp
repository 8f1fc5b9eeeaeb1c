#pragma once

#include <weft/simd/math/exponential.hpp>

// The error function, and the normal distribution's tail.
namespace weft::detail::inline WEFT_ISA::simd {

inline Floats error_function(Floats x) {
    Floats magnitude = at_most(without_sign(x), 4);
    Floats series = polynomial(rounded_product(magnitude, magnitude), 0.128379166F, -0.37612626F, 0.112836003F,
                               -0.0268544443F, 0.00518953567F, -0.00080208428F, 7.88912366e-05F);
    // From 1 on, the logarithm of what is left to 1 is the smoother.
    Floats exponent = polynomial(magnitude, -0.128697157F, -0.634958327F, -0.106549092F, 0.0240254961F, -0.00376465404F,
                                 0.000352330651F, -1.41336868e-05F);
    Floats far =
        Floats(1.0F) - bounded_exponential<has_fma>(multiply_add(exponent, magnitude, magnitude ^ Floats(-0.0F)));
    return blend(less(magnitude, Floats(1.0F)), multiply_add(series, magnitude, magnitude), far) | sign_of(x);
}

/// x times the share of the normal distribution below it. That comes from the tail, which keeps its bits far out.
template <bool Fused>
Floats gaussian_error_unit(Floats x) {
    Floats magnitude = at_most(without_sign(x), 15);
    // The rounding of the square would count a hundredfold, so it is taken back. Products of 12 bits are exact.
    Floats square = rounded_product(magnitude, magnitude);
    Floats head = magnitude & as<float>(Integers(-4096));
    Floats rest = magnitude - head;
    Floats lost = Fused ? multiply_add<Fused>(magnitude, magnitude, square ^ Floats(-0.0F))
                        : multiply_add<Fused>(rest, magnitude + head, rounded_product(head, head) - square);
    ReducedExponent reduced = reduce_exponent<Fused>(rounded_product(square, Floats(-0.5F)));
    reduced.remainder = multiply_add<Fused>(lost, Floats(-0.5F), reduced.remainder);

    Floats share = quotient(Floats(3.0F), magnitude + Floats(3.0F));
    Floats factor =
        polynomial<Fused>(share - Floats(0.5F), 0.243027896F, 0.339554787F, 0.306690186F, 0.126021385F, -0.0557947643F,
                          -0.0739931241F, 0.0216215402F, 0.0404148363F, -0.0170146897F, -0.00930358004F);
    Floats tail =
        rounded_product(rounded_product(rounded_product(share, factor), magnitude), restore_exponent<Fused>(reduced));
    return blend(less(x, Floats(0.0F)), tail ^ Floats(-0.0F), x - tail);
}

} // namespace weft::detail::inline WEFT_ISA::simd
