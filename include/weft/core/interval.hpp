#pragma once

#include <weft/core/index.hpp>

namespace weft::detail {

/// Indices from `start` to just before `end`.
struct Interval {
    Index start = 0;
    Index end = 0;

    constexpr Index size() const { return std::max<Index>(end - start, 0); }
    constexpr bool contains(Index place) const { return place >= start && place < end; }
    friend constexpr Interval operator&(Interval a, Interval b) {
        return {std::max(a.start, b.start), std::min(a.end, b.end)};
    }
};

} // namespace weft::detail
