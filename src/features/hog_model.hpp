#pragma once

#include "feature_job.hpp"

#include <weft/acl/feature_types.hpp>
#include <weft/engine/features/windows.hpp>

namespace weft::detail {

/// Without weights, and with a step of one stride. Throws Error for an info that `init` has not filled.
HogModel model_of(const arm_compute::HOGInfo& info);

/// How stages see a descriptor whose blocks' values are channels.
inline constexpr Arrangement channels_as_blocks{{6, 0, 1, 2, 3, 4, 5}};

} // namespace weft::detail
