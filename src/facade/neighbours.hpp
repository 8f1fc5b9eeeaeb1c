#pragma once

#include "job.hpp"

#include <weft/engine/stencil/stage.hpp>

// The real pixels around an image that is a region of a larger one.
namespace weft::detail {

/// The input's pixels in the image's domain, which may reach beyond its shape, and how far they start from its first.
/// Throws Error if they leave its buffer.
std::pair<TensorArray, Index> check_neighbours(const ITensorInfo& input, const FilterImage& image);
/// The same for a run's first input, which must also lie apart from the outputs.
void check_neighbours_apart(const JobRun& run, const FilterImage& image);

} // namespace weft::detail
