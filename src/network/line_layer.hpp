#pragma once

#include "layer_job.hpp"

namespace weft::detail {

/// A layer of whole lines, and the steps around its stage.
struct LineLayer {
    /// The output, the input, and then any of gamma and beta.
    std::vector<LayerOperand> operands;
    LineRule rule;
    std::uint64_t axes;
    float parameter;

    bool has_gamma = false;
    bool has_beta = false;
    /// Where they are no tensors. These two change nothing.
    float gamma = 1;
    float beta = -0.0F;
    /// For an input of codes: what one of the stage's results counts in.
    float unit = 1;
};

Prepared make_line_job(LineLayer layer);

} // namespace weft::detail
