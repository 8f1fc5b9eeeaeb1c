#pragma once

#include <weft/engine/strip/morphology.hpp>

// The passes of a square of 3 or 5, of which the pixels in `chosen_pixels` take part.
namespace weft::detail {

inline Fault check_chosen(std::uint32_t chosen) {
    return {chosen == 0 ? "the mask has no 255; wanted at least one pixel" : nullptr};
}

/// For a loop of that size, which may read `chosen`.
inline Passes rank_passes(Arena& arena, const StencilLoop& loop, Index size, std::uint32_t chosen,
                          const Outside& outside) {
    if (const Fault fault = check_chosen(chosen)) {
        return fault;
    }
    return {arena, StencilPass<>(loop, arena.make(1, chosen).data(), {size, size}, outside)};
}

/// For a minimum or maximum that has no loop of its own.
template <class Unused = void>
Passes pattern_passes(Arena& arena, const MorphologyLoops& loops, NonLinearFilterFunction function, Index size,
                      std::uint32_t chosen, const Outside& outside) {
    const Morphology operation = function == NonLinearFilterFunction::MIN ? Morphology::erode : Morphology::dilate;
    if (const Fault fault = check_chosen(chosen)) {
        return fault;
    }
    if (std::popcount(chosen) == size * size) {
        return rectangle_passes<Unused>(arena, loops, operation, {size, size}, outside);
    }
    std::array<std::uint8_t, 25> mask{};
    for (std::size_t k = 0; k < mask.size(); ++k) {
        mask[k] = (chosen >> k) & 1U;
    }
    return chosen_passes<Unused>(arena, loops, operation, {mask.data(), {size, size}}, outside);
}

} // namespace weft::detail
