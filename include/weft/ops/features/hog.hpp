#pragma once

#include <weft/engine/features/hog.hpp>
#include <weft/engine/features/typed.hpp>
#include <weft/engine/features/windows.hpp>

namespace weft::detail::inline WEFT_ISA {

template <class Loops = HogLoops>
struct DescribingBlocks {
    HogRules rules;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        return add_hog(graph, without_gaps<std::uint8_t>(graph, inputs[0]), rules, feature_loops_here<Loops>());
    }
    bool operator==(const DescribingBlocks&) const = default;
};

template <class Loops = WindowLoops>
struct ScoringWindows {
    HogModel model;

    TensorNode* operator()(TensorGraph& graph, TensorStage::Inputs inputs) const {
        return add_window_scores(graph, without_gaps<float>(graph, inputs[0], 2), model, Convention::opencv,
                                 bias_of(model), feature_loops_here<Loops>());
    }
};

} // namespace weft::detail::inline WEFT_ISA

namespace weft::inline WEFT_ISA {

/// Histograms of oriented gradients for every block that fits, as floats {a block's values, blocks across, blocks
/// down}. The values are OpenCV's: each cell's bins, for the cells down each column in turn.
template <GreyImage A>
auto hog(const A& image, const HogOptions& options = {}) {
    return detail::staged<float, 3>(detail::DescribingBlocks<>{{options}}, image);
}

/// The score of every window that fits, as floats {windows across, windows down}.
template <HogBlocks A>
auto window_scores(const A& blocks, const HogModel& model) {
    return detail::staged<float, 2>(detail::ScoringWindows<>{model}, blocks);
}

/// The top left pixels of the windows that score above a threshold, row by row. It runs at once, and takes an Executor
/// and a Scratch: `detect_windows(hog(image, model.options), found, model)`.
template <HogBlocks A, detail::Resource... Options>
Reduced<Listed> detect_windows(const A& blocks, std::span<FeaturePoint> windows, const HogModel& model,
                               double threshold = 0, Options&&... options) {
    using namespace detail;
    const auto scored = weft::window_scores(blocks, model);
    const auto scores = [&](TensorGraph& graph) {
        graph.refuse(check_window_threshold(threshold));
        return lower(graph, scored);
    };
    const auto put = [&](std::size_t place, const FeaturePoint& peak) { windows[place] = window_at(peak, model); };
    return list_in_order(
        {"detect_windows", {.threshold = threshold}, feature_loops_here<PeakLoops>(), placement_of(options...)}, scores,
        {windows.size(), put});
}

} // namespace weft::inline WEFT_ISA
