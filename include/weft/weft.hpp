#pragma once

// The typed layer: views, lazy expressions and `assign`. It needs no library to link.

#include <weft/engine/assign.hpp>
#include <weft/ops/elementwise/absdiff.hpp>
#include <weft/ops/elementwise/along.hpp>
#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/complex.hpp>
#include <weft/ops/elementwise/custom.hpp>
#include <weft/ops/elementwise/select.hpp>
#include <weft/ops/layout/complex_views.hpp>
#include <weft/ops/layout/permute.hpp>
