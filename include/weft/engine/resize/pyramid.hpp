#pragma once

#include <weft/core/sampling.hpp>

// OpenCV's steps between the levels of a pyramid, for both layers.
namespace weft::detail {

constexpr Sampling halving_of(Index side) {
    return {side, (side + 1) / 2, Weighting::halving, Alignment::top_left, BorderMode::REFLECT_101};
}

constexpr Sampling doubling_of(Index side, Index doubled) {
    return {side, doubled, Weighting::doubling, Alignment::top_left, BorderMode::REFLECT_101};
}

constexpr Fault check_doubled(ImageSize given, ImageSize doubled) {
    for (const auto& [side, wanted] :
         {std::pair(given.width, doubled.width), std::pair(given.height, doubled.height)}) {
        if (wanted != 2 * side && wanted != 2 * side - 1) {
            return {"a side of {} is to become {}; wanted {}, or one less", {side, wanted, 2 * side}};
        }
    }
    return check_size(doubled);
}

} // namespace weft::detail
