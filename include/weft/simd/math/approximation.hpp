#pragma once

#include <weft/simd/batch.hpp>
#include <weft/simd/wide.hpp>

// What the transcendental functions share. Their polynomials are minimax fits of the relative error. They fuse
// products where the processor can, which is why SSE2 may differ from NEON and AVX2 in the last bits.
namespace weft::detail::inline WEFT_ISA {
namespace simd {

inline constexpr float infinity = std::numeric_limits<float>::infinity();
inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Added to a float under 2^22, it rounds that to a whole number and leaves it in the low bits of the sum.
inline constexpr float whole_anchor = 0x1.8p23F;

/// Coefficients from the constant term up.
template <bool Fused = has_fma, class Lanes, class... Higher>
WEFT_IN_LOOP inline Lanes polynomial(Lanes x, float lowest, Higher... higher) {
    if constexpr (sizeof...(Higher) == 0) {
        return Lanes::broadcast(lowest);
    } else {
        return multiply_add<Fused>(polynomial<Fused>(x, higher...), x, Lanes(lowest));
    }
}

/// The lanes that are not finite, normal and above 0.
inline Integers is_unusual(Floats x) { return less(Words(0x7EFFFFFF), as<std::uint32_t>(x) - Words(0x00800000)); }

/// A result that is right except in the lanes of `failed`.
struct Attempt {
    Floats value;
    Integers failed;
};

template <auto Quick, auto Careful, class... Operands>
[[gnu::noinline, gnu::flatten]] Floats mend(Operands... operands) {
    Attempt attempt = Quick(operands...);
    return blend(attempt.failed, Careful(operands...), attempt.value);
}

} // namespace simd

/// Runs Quick, and Careful too if it fails anywhere in a batch. No lane's result depends on its neighbours.
template <auto Quick, auto Careful>
struct Attempted {
    template <std::size_t N, class... Others>
    WEFT_IN_LOOP Batch<float, N> operator()(const Batch<float, N>& first, const Others&... others) const {
        simd::Integers failed(0);
        auto results = generate<Batch<float, N>::register_count>([&](std::size_t i) WEFT_IN_LOOP {
            simd::Attempt attempt = Quick(first.registers[i], others.registers[i]...);
            failed |= attempt.failed;
            return attempt.value;
        });
        if (simd::any_lane(failed)) [[unlikely]] {
            return per_register([](auto... lanes) { return simd::mend<Quick, Careful>(lanes...); }, first, others...);
        }
        return {results};
    }
};

} // namespace weft::detail::inline WEFT_ISA
