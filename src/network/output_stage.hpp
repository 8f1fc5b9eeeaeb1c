#pragma once

#include "layer_job.hpp"

#include <weft/runtime/gemm_info.hpp>

namespace weft::detail {

/// A checked output stage, with a multiplier and a shift for each column, or one for all.
struct OutputStage {
    OutputStage(const GEMMLowpOutputStageInfo& given, DataType output, Index columns);

    /// As an element-wise stage. `bias` may be null. This must outlive the graph.
    TensorNode* add_to(TensorGraph& graph, TensorNode* sums, TensorNode* bias) const;

    bool is_fixed_point;
    std::vector<std::int32_t> multipliers;
    std::vector<std::int32_t> shifts;
    std::int32_t offset;
    /// Within the type.
    std::int32_t low;
    std::int32_t high;

private:
    MapStep step_;
};

/// The type that a stage gives.
DataType output_type_of(const GEMMLowpOutputStageInfo& stage, const ITensorInfo* output,
                        const std::vector<DataType>& types);

} // namespace weft::detail
