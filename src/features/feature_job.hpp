#pragma once

#include "../facade/graph_job.hpp"

#include <weft/engine/features/lists.hpp>
#include <weft/runtime/bounded_array.hpp>

// What the kernels of features share.
namespace weft::detail {

/// One image, and how stages see it.
struct ImageInput {
    ImageInput(const char* name, int slot, const ITensorInfo* info,
               const std::vector<DataType>& types = {DataType::U8});

    /// With the valid region as the image.
    ImageInput valid_part() const;

    ImageSize size() const { return {box.extent(0), box.extent(1)}; }
    /// The image's part of a tensor of the input's shape.
    TensorArray pixels_of(const TensorArray& tensor) const;
    /// From a place in the image to one in the tensor.
    FeaturePoint in_tensor(const FeaturePoint& point) const {
        return {point.x + static_cast<float>(box.start[0]), point.y + static_cast<float>(box.start[1]), point.score};
    }

    Parameter parameter;
    Arrangement arrangement;
    /// Where the image lies in the arranged tensor.
    TensorBox box;
};

inline TensorNode* without_gaps(TensorGraph& graph, TensorNode* input, std::size_t axes = 1) {
    return with_dense_rows(graph, library_copy_engine(), input, axes);
}

/// Runs all of a job. If the placement only measures, it writes nothing.
using WholeRun = std::function<void(const JobRun& run, const Placement& placement)>;

/// A job of one step, on any threads that a scheduler lends it. Its runs take turns, since they share their results.
Prepared make_whole_job(std::vector<Parameter> parameters, const WholeRun& run, bool in_place = false);

/// Lists the points of a run.
using PointFinder =
    std::function<Reduced<Listed>(const JobRun& run, const Placement& placement, const PointList& list)>;

Prepared make_list_job(const Parameter& input, const PointFinder& find, std::span<FeaturePoint> points, Listed* listed);

/// Has a list end after so many values, and overflow if there were more.
template <class T>
void end_list(BoundedArray<T>& list, const Listed& listed) {
    list.resize(listed.count);
    if (listed.has_more) {
        list.push_back({});
    }
}

} // namespace weft::detail
