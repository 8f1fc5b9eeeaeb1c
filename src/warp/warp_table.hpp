#pragma once

#include "../runtime/table.hpp"

#include <weft/engine/warp/run.hpp>

#include <span>

namespace weft::detail {

struct WarpTable {
    WarpLocator affine;
    WarpLocator perspective;
    WarpLocator maps;
    /// For elements of 1, 2 and 4 bytes.
    std::array<std::span<const WarpSamplers>, 3> samplers;
};

extern const PerIsa<WarpTable> warp_table;

} // namespace weft::detail
