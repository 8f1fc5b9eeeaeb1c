#pragma once

#include <weft/simd/isa.hpp>

// What code that has no registers of its own needs to know about caches, without the cost of xsimd.
namespace weft::detail::inline WEFT_ISA::simd {

/// Arm cores notice runs of whole-line writes and bypass the cache themselves.
inline constexpr bool has_streaming_stores = !WEFT_NEON;

/// For a loop that walks down many rows at once, more than an x86 core follows by itself: asks for the line that it
/// will reach two lines further along this one. That is a hint, and never a read.
[[gnu::always_inline]] inline void prefetch_along_row([[maybe_unused]] const void* at) {
#if !WEFT_NEON
    __builtin_prefetch(static_cast<const char*>(at) + 128);
#endif
}

/// Orders streaming stores before whatever follows.
inline void finish_streaming() {
#if !WEFT_NEON
    __builtin_ia32_sfence();
#endif
}

} // namespace weft::detail::inline WEFT_ISA::simd
