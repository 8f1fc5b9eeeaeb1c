#pragma once

#include <weft/core/index.hpp>
#include <weft/core/unroll.hpp>

#include <cstdint>

namespace weft::detail {

/// Into the cache of that level. `address` need not be valid.
template <int Level = 2>
WEFT_IN_LOOP inline void prefetch(std::uintptr_t address) {
    __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 4 - Level); // NOLINT(performance-no-int-to-ptr)
    // GCC drops a call of a function that only prefetches.
    asm volatile("");
}

/// Cache lines that will soon be needed. A loop asks for a few in each step: many at once would stall it.
struct ComingLines {
    const std::uintptr_t* next = nullptr;
    const std::uintptr_t* end = nullptr;

    template <std::size_t Count>
    WEFT_IN_LOOP void fetch() {
        if (end - next >= Index{Count}) {
            repeat<Count>([&](std::size_t i) { prefetch(next[i]); });
            next += Count;
        }
    }
};

} // namespace weft::detail
