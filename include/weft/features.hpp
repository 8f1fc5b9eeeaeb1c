#pragma once

// The typed layer with edges, corners, HOG and tracking. Their kernels are in <weft/runtime.hpp>.

#include <weft/ops/features/corners.hpp>
#include <weft/ops/features/edges.hpp>
#include <weft/ops/features/hog.hpp>
#include <weft/ops/features/tracking.hpp>
#include <weft/weft.hpp>
