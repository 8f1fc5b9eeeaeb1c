#pragma once

#include <atomic>
#include <cstdint>

// Asks the processor itself, since the compiler's built-ins see no features in one whose maker they do not know.
namespace weft::detail {

/// Calls Find() when first needed, and keeps its result, which is not 0 or null. A static's initialiser would hold a
/// lock meanwhile, on which a child forked by another thread would wait for ever.
template <auto Find>
auto remembered() {
    using Value = decltype(Find());
    static constinit std::atomic<Value> kept{};
    Value value = kept.load(std::memory_order_relaxed);
    if (value == Value{}) [[unlikely]] {
        value = Find();
        kept.store(value, std::memory_order_relaxed);
    }
    return value;
}

enum class Maker { not_read, intel, amd, other };

#ifdef __x86_64__
struct CpuidLeaf {
    std::uint32_t eax;
    std::uint32_t ebx;
    std::uint32_t ecx;
    std::uint32_t edx;
};

inline CpuidLeaf read_cpuid(std::uint32_t number) {
    CpuidLeaf leaf{};
    asm volatile("cpuid" : "=a"(leaf.eax), "=b"(leaf.ebx), "=c"(leaf.ecx), "=d"(leaf.edx) : "a"(number), "c"(0));
    return leaf;
}

/// Hygon's cores are AMD's design.
[[gnu::cold, gnu::noinline]] inline Maker read_maker() {
    switch (read_cpuid(0).ebx) {
    case 0x756E6547: return Maker::intel; // "Genu"
    case 0x68747541:                      // "Auth"
    case 0x6F677948: return Maker::amd;   // "Hygo"
    default: return Maker::other;
    }
}

/// Whether the system saves these registers, on a processor that has OSXSAVE.
inline bool saves_registers(std::uint32_t kinds) {
    std::uint32_t saved = 0;
    asm volatile("xgetbv" : "=a"(saved) : "c"(0) : "edx");
    return (saved & kinds) == kinds;
}

/// Whether the processor has AVX2, FMA and F16C, and the system saves their registers.
inline bool runs_avx2() {
    constexpr std::uint32_t fma_osxsave_avx_f16c = 1U << 12 | 1U << 27 | 1U << 28 | 1U << 29;
    constexpr std::uint32_t avx2 = 1U << 5;
    constexpr std::uint32_t xmm_ymm = 6;
    return read_cpuid(0).eax >= 7 && (read_cpuid(1).ecx & fma_osxsave_avx_f16c) == fma_osxsave_avx_f16c &&
           saves_registers(xmm_ymm) && (read_cpuid(7).ebx & avx2) != 0;
}

/// The same for AVX-512 with its dot products.
inline bool runs_avx512_vnni() {
    constexpr std::uint32_t f_dq_bw_vl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
    constexpr std::uint32_t vnni = 1U << 11;
    constexpr std::uint32_t masks_zmm = 0xE0;
    return runs_avx2() && saves_registers(masks_zmm) && (read_cpuid(7).ebx & f_dq_bw_vl) == f_dq_bw_vl &&
           (read_cpuid(7).ecx & vnni) != 0;
}

inline Maker maker() { return remembered<read_maker>(); }
#else
constexpr Maker maker() { return Maker::other; }
#endif

} // namespace weft::detail
