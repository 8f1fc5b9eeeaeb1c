#pragma once

#include <weft/core/index.hpp>
#include <weft/core/processor.hpp>

#include <unistd.h>

namespace weft::detail {

/// How much of the last-level cache is worth writing into.
[[gnu::cold, gnu::noinline]] inline Index measure_useful_cache_bytes() {
    constexpr Index typical = Index{16} << 20;
    Index bytes = 0;
#ifdef _SC_LEVEL3_CACHE_SIZE
    bytes = sysconf(_SC_LEVEL3_CACHE_SIZE);
#endif
#ifdef __x86_64__
    // On Intel's servers from Ice Lake on, one core writes to it no faster than it streams to memory.
    if (maker() == Maker::intel && __builtin_cpu_supports("avx512vbmi")) {
        bytes = std::min(bytes, typical);
    }
#endif
    // AMD's report the whole socket's, though a core writes only to that of its own cluster.
    if (maker() == Maker::amd) {
        bytes = std::min(bytes, Index{32} << 20);
    }
    return bytes > 0 ? bytes : typical;
}

/// The second-level cache of one core, or a small one where the system does not tell.
[[gnu::cold, gnu::noinline]] inline Index measure_second_level_bytes() {
    Index bytes = 0;
#ifdef _SC_LEVEL2_CACHE_SIZE
    bytes = sysconf(_SC_LEVEL2_CACHE_SIZE);
#endif
    return std::clamp(bytes, Index{256} << 10, Index{2} << 20);
}

/// Whether a job that reads and writes this many bytes outgrows the caches. Its input must then be fetched from memory,
/// and its output would be evicted before anyone read it.
inline bool should_stream(Index footprint) {
    constexpr Index fits_any_cache = Index{2} << 20;
    if (footprint <= fits_any_cache) {
        return false;
    }
    return footprint > remembered<measure_useful_cache_bytes>() / 5 * 3;
}

} // namespace weft::detail
