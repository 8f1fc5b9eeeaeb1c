#pragma once

#include <weft/simd/floating.hpp>

namespace weft::detail::inline WEFT_ISA::simd {

/// Bit k is set if lane k of the masks, one after another, is.
template <std::size_t Count>
WEFT_IN_LOOP inline std::uint32_t lane_bits(std::array<Integers, Count> masks) {
#if WEFT_NEON
    Words bits(0);
    repeat<Count>([&](std::size_t k) {
        const std::uint32_t first = 1U << (4 * k);
        bits |= as<std::uint32_t>(masks[k]) & Words(uint32x4_t{first, 2 * first, 4 * first, 8 * first});
    });
    return vaddvq_u32(bits);
#else
    std::uint32_t bits = 0;
    repeat<Count>([&](std::size_t k) {
        bits |= static_cast<std::uint32_t>(WEFT_X86(movemask_ps)(as<float>(masks[k]))) << (Integers::size * k);
    });
    return bits;
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
