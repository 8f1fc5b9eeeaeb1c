#pragma once

#include <weft/core/index.hpp>

namespace weft::detail {

/// A FirLoop takes a multiple of so many floats of each row.
inline constexpr Index fir_granule = 8;

/// Results side by side, each the sum of some taps times samples, in an order that follows from `tap_count` and `rows`.
/// The samples are dealt into rows, so that those which meet one tap are neighbours. The next tap's lie in the next
/// row, or after the last row one sample further on in the first.
struct FirCall {
    std::byte* to;
    const std::byte* from;
    Index floats;
    const std::byte* taps;
    Index tap_step;
    Index tap_count;
    Index rows;
    Index first_row;
    Index pitch;
};

using FirLoop = void (*)(const FirCall& call);

} // namespace weft::detail
