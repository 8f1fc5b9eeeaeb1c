#pragma once

#include "job.hpp"

#include <weft/engine/graph/graph.hpp>

// Jobs that run a graph of stages.
namespace weft::detail {

/// How stages see a tensor: their axis k is its axis `axes[k]`.
struct Arrangement {
    std::array<std::size_t, engine_rank> axes{0, 1, 2, 3, 4, 5, 6};
    /// Where not 0, their axis has so many elements, `steps` of the tensor's apart, and every run spans it.
    TensorExtents lengths{};
    TensorExtents steps = filled<engine_rank>(1);

    TensorExtents extents_of(const TensorExtents& extents) const;
    TensorArray operator()(const TensorArray& array) const;
    TensorBox operator()(const TensorBox& box) const;
};

/// Puts an image's channels first, as the engines take it. Refuses the layout UNKNOWN.
Arrangement as_pixels(DataLayout layout);
/// As {width, height, channels, batch...}.
Arrangement as_planes(DataLayout layout);

/// Saturates.
inline ImageSize image_size_of(const Size2D& size) {
    return {saturating_index(size.width), saturating_index(size.height)};
}
/// The axis of its channels.
std::size_t channel_axis(DataLayout layout);
/// The shape that an arrangement, which only permutes, turns into these extents.
TensorShape shape_with(const Arrangement& arrangement, const TensorExtents& extents, std::size_t rank);

inline constexpr std::size_t most_graph_inputs = 6;

/// Adds `count` elements along an axis, or one alone. They must outlive the graph.
TensorNode* add_constants(TensorGraph& graph, std::span<const std::byte> bytes, Index element_size, Index count = 1,
                          std::size_t axis = 0);

/// Adds stages, given the inputs. The last one added has the output's extents, and what it borrows must outlive the
/// job. If the graph `has_fixed_scratch`, it is only measured, and the inputs cannot be read.
using BuildGraph = std::function<void(TensorGraph& graph, TensorGraph::Values inputs)>;

struct GraphWork {
    /// One for each parameter.
    std::vector<Arrangement> arrangements;
    /// One for each output.
    std::vector<BuildGraph> builds;
    /// If set, it may do a run of the one output without the graph, and says whether it has.
    std::function<bool(TensorRun&)> shortcut = nullptr;
    /// Whether the stages' elements are channels, along the last axis.
    bool splits_elements = true;
};

/// Each run builds the graphs, and they are built now, so that what they refuse throws Error. The window has one step
/// on the axes that every run spans. A job that is not parallelisable writes all of each output.
Prepared make_graph_job(std::vector<Parameter> parameters, JobTraits traits, GraphWork work);

/// Runs a stage without a graph, in the thread's scratch.
void run_alone(const TensorStage& stage, TensorRun& run, Index scratch_bytes);

} // namespace weft::detail
