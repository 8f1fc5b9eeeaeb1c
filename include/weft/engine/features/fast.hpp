#pragma once

#include <weft/engine/features/gradients.hpp>
#include <weft/engine/features/peaks.hpp>

// FAST's corners are the peaks of a filter, whose bytes are their scores plus 1.
namespace weft::detail {

inline constexpr Index ring_radius = 3;

constexpr Fault check_fast(const FastOptions& options) {
    return options.threshold < 0 || options.threshold > 255
               ? Fault{"the threshold is {}; wanted one from 0 to 255", {options.threshold}}
               : Fault{};
}

constexpr PeakRule rule_for(const FastOptions& options, Convention convention) {
    const bool suppresses_as_acl = options.suppresses && convention == Convention::acl;
    // A score of 0 survives no suppression.
    return {.threshold = options.suppresses ? 1.0 : 0.0,
            .suppresses = options.suppresses,
            .may_tie = {suppresses_as_acl, false},
            .rim = ring_radius,
            .margin = ring_radius + (suppresses_as_acl ? 1 : 0)};
}

inline TensorNode* add_ring_scores(TensorGraph& graph, TensorNode* image, const FastOptions& options,
                                   const FastLoops& loops, BlockCopies copies) {
    graph.refuse(check_fast(options));
    return add_stencil(graph, image, loops.ring, graph.keep(static_cast<std::uint8_t>(options.threshold)),
                       2 * ring_radius + 1, {}, copies);
}

constexpr FeaturePoint fast_corner_at(const FeaturePoint& peak) { return {peak.x, peak.y, peak.score - 1}; }

} // namespace weft::detail
