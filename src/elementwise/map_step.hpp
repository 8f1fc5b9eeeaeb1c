#pragma once

#include "../facade/graph_job.hpp"

#include <weft/engine/map/plan.hpp>
#include <weft/kernels/map_choice.hpp>
#include <weft/kernels/map_settings.hpp>
#include <weft/runtime/activation_info.hpp>

// Element-wise loops as steps of other kernels' graphs.
namespace weft::detail {

/// An element-wise stage. It must outlive a graph that it is added to.
struct MapStep {
    RowLoop loop;
    /// Of its results.
    Index element_size = 4;
    MapSettings settings{};

    TensorNode* add_to(TensorGraph& graph, std::initializer_list<TensorNode*> inputs) const;
};

/// The loop of an element-wise kernel, for types that it takes without conversions.
MapStep step_of(const MapChoice& choice);

/// For F32, or for the codes of `output`. None if it changes nothing.
std::optional<MapStep> activation_step(const ActivationLayerInfo& activation, const ITensorInfo& output);

} // namespace weft::detail
