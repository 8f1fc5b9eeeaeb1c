#pragma once

#include <weft/core/index.hpp>

#include <unistd.h>

namespace weft::detail {

inline Index last_level_cache_bytes() {
#ifdef _SC_LEVEL3_CACHE_SIZE
    static const Index reported = sysconf(_SC_LEVEL3_CACHE_SIZE);
    if (reported > 0) {
        return reported;
    }
#endif
    return Index{16} << 20;
}

/// Whether a job that reads and writes this many bytes should store past the caches: its output would be evicted
/// before anyone read it, so fetching the lines first is wasted.
inline bool should_stream(Index footprint) {
    constexpr Index fits_any_cache = Index{2} << 20;
    return footprint > fits_any_cache && footprint > last_level_cache_bytes() / 5 * 3;
}

} // namespace weft::detail
