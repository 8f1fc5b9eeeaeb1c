#pragma once

#include <weft/core/index.hpp>

namespace weft {

/// Which pixels touch: those that share a side, or also a corner.
enum class Connectivity { four, eight };

/// Pixels that are not 0 and touch each other.
struct ConnectedComponent {
    /// The smallest box around it.
    Index x = 0;
    Index y = 0;
    Index width = 0;
    Index height = 0;
    /// In pixels.
    Index area = 0;
    /// The mean of their coordinates.
    double centre_x = 0;
    double centre_y = 0;

    friend constexpr bool operator==(const ConnectedComponent&, const ConnectedComponent&) = default;
};

} // namespace weft
