#pragma once

#include <weft/engine/features/corner_scores.hpp>
#include <weft/engine/features/fast.hpp>
#include <weft/engine/features/typed.hpp>
#include <weft/engine/stencil/typed.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Loops = CornerLoops>
struct ScoringCorners {
    CornerScoring scoring;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        image_of(graph, *inputs[0], DataLayout::NCHW, scoring.border.neighbours);
        return add_corner_scores(graph, inputs[0], scoring, feature_loops_here<Loops>(), block_copies<1, 2, 4>);
    }
    bool operator==(const ScoringCorners&) const = default;
};

} // namespace weft::detail::inline WEFT_ISA

// What lists points runs at once, and takes an Executor and a Scratch. The order does not depend on threads.
namespace weft::inline WEFT_ISA {

/// FAST-9's corners, row by row, at least 3 pixels from the sides. A score is the largest threshold that the corner
/// passes.
template <GreyImage A, detail::Resource... Options>
Reduced<Listed> fast_corners(const A& image, std::span<FeaturePoint> corners, const FastOptions& fast = {},
                             Options&&... options) {
    using namespace detail;
    const auto scores = [&](TensorGraph& graph) {
        return add_ring_scores(graph, lower(graph, image), fast, feature_loops_here<FastLoops>(), block_copies<1>);
    };
    const auto put = [&](std::size_t place, const FeaturePoint& peak) { corners[place] = fast_corner_at(peak); };
    return list_in_order(
        {"fast_corners", rule_for(fast, Convention::opencv), feature_loops_here<PeakLoops>(), placement_of(options...)},
        scores, {corners.size(), put});
}

/// An expression of each pixel's score, as floats: OpenCV's cornerMinEigenVal or cornerHarris.
template <GreyImage A>
auto corner_scores(const A& image, const CornerScoring& scoring = {}) {
    return detail::staged<float, 2>(detail::ScoringCorners<>{scoring}, image);
}

/// The strongest first, and equals row by row. NaN is no peak, and nor are its neighbours.
template <ScoreImage A, detail::Resource... Options>
Reduced<Listed> strongest_peaks(const A& scores, std::span<FeaturePoint> peaks, const PeakSelection& selection = {},
                                Options&&... options) {
    using namespace detail;
    const auto lowered = [&](TensorGraph& graph) { return without_gaps<float>(graph, lower(graph, scores)); };
    const auto put = [&](std::size_t place, const FeaturePoint& peak) { peaks[place] = peak; };
    return list_strongest(
        {"strongest_peaks", rule_for(selection), feature_loops_here<PeakLoops>(), placement_of(options...)},
        selection.min_distance, lowered, {peaks.size(), put});
}

} // namespace weft::inline WEFT_ISA
