#pragma once

#include <weft/simd/isa.hpp>

// What code that has no registers of its own needs to know about streaming stores, without the cost of xsimd.
namespace weft::detail::inline WEFT_ISA::simd {

/// Arm cores notice runs of whole-line writes and bypass the cache themselves.
inline constexpr bool has_streaming_stores = !WEFT_NEON;

/// Orders streaming stores before whatever follows.
inline void finish_streaming() {
#if !WEFT_NEON
    __builtin_ia32_sfence();
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
