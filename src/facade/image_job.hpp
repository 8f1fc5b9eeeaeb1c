#pragma once

#include "graph_job.hpp"

// Jobs whose stages see every tensor as {channels, width, height, batch...}, as the typed layer has interleaved images.
// One-channel NHWC is that already. Any other gets its elements' channels in front, so planes are a batch.
namespace weft::detail {

/// Puts a tensor's extents, strides or coordinates in that order. `x` is its image_x_axis.
inline TensorExtents channels_first(const TensorExtents& values, std::size_t x) {
    return x == 1 ? values
                  : TensorExtents{values[part_axis], values[0], values[1], values[2], values[3], values[4], values[5]};
}

TensorExtents image_extents(const ITensorInfo& info, std::size_t x);
/// Saturates.
ImageSize image_size(const ITensorInfo& info, std::size_t x);

/// For one output. `x_axes` has each parameter's image_x_axis.
Prepared make_graph_job(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                        const BuildGraph& build);

/// A stage with the tables that it makes once and for all.
class PreparedStage {
public:
    explicit PreparedStage(std::shared_ptr<const TensorStage> stage) : stage_(std::move(stage)) {}

    /// Returns the scratch that a run takes. The first call, which `configure` makes, may throw std::bad_alloc.
    Index prepare() const;

    /// Adds it to a graph that it outlives, after a copy of any input whose rows are not dense.
    TensorNode* add_to(TensorGraph& graph, TensorGraph::Values inputs, const TensorExtents& extents,
                       Index element_size) const;

    const TensorStage& stage() const { return *stage_; }

private:
    struct Tables {
        std::vector<std::byte> memory = std::vector<std::byte>(64);
        Index scratch_bytes = -1;
    };

    std::shared_ptr<const TensorStage> stage_;
    std::shared_ptr<Tables> tables_ = std::make_shared<Tables>();
};

/// The job of one stage that reads all the inputs. It needs no graph where rows are dense.
Prepared make_stage_job(std::vector<Parameter> parameters, const std::vector<std::size_t>& x_axes, JobTraits traits,
                        std::shared_ptr<const TensorStage> stage);

} // namespace weft::detail
