#pragma once

// WEFT_ISA names the inline namespace around everything that depends on the instruction set, so that files built with
// different flags share no symbol from it. Wider sets (AVX-512, SVE) use the best one that is tested.
// WEFT_FMA is for NEON, and for AVX2 with the FMA and F16C that x86-64-v3 adds.
// WEFT_DOT is for the dot products of bytes, on x86 with AVX-512. Only network layers use those extensions.
#if defined(__ARM_FEATURE_DOTPROD) || (defined(__AVX512VNNI__) && defined(__AVX512BW__) && defined(__AVX512DQ__) && \
                                       defined(__AVX512VL__) && defined(__FMA__) && defined(__F16C__))
#define WEFT_DOT 1
#else
#define WEFT_DOT 0
#endif

#if defined(__aarch64__)
#define WEFT_NEON 1
#define WEFT_AVX2 0
#define WEFT_FMA 1
#if WEFT_DOT
#define WEFT_ISA isa_neon_dot
#else
#define WEFT_ISA isa_neon
#endif
#elif defined(__AVX2__) && defined(__FMA__) && defined(__F16C__)
#define WEFT_NEON 0
#define WEFT_AVX2 1
#define WEFT_FMA 1
#if WEFT_DOT
#define WEFT_ISA isa_avx512
#else
#define WEFT_ISA isa_avx2
#endif
#elif defined(__AVX2__)
#define WEFT_NEON 0
#define WEFT_AVX2 1
#define WEFT_FMA 0
#define WEFT_ISA isa_avx2_alone
#elif defined(__x86_64__)
#define WEFT_NEON 0
#define WEFT_AVX2 0
#define WEFT_FMA 0
#define WEFT_ISA isa_sse2
#else
#error "weft supports AArch64 and x86-64"
#endif

#define WEFT_AVX512 (WEFT_DOT && WEFT_AVX2)

namespace weft::inline WEFT_ISA {

/// The instruction set that the typed layer uses in this file, as the compiler's flags decide.
inline constexpr const char* compiled_isa = WEFT_NEON ? "neon" : WEFT_AVX2 ? "avx2" : "sse2";

} // namespace weft::inline WEFT_ISA
