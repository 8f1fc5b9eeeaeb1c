#pragma once

// The typed layer: views, lazy expressions and `assign`. It needs no library to link.

#include <weft/engine/assign.hpp>
#include <weft/ops/elementwise/absdiff.hpp>
#include <weft/ops/elementwise/accumulate.hpp>
#include <weft/ops/elementwise/activation.hpp>
#include <weft/ops/elementwise/along.hpp>
#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/cast.hpp>
#include <weft/ops/elementwise/comparison.hpp>
#include <weft/ops/elementwise/complex.hpp>
#include <weft/ops/elementwise/custom.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/gradient.hpp>
#include <weft/ops/elementwise/logical.hpp>
#include <weft/ops/elementwise/lookup.hpp>
#include <weft/ops/elementwise/math.hpp>
#include <weft/ops/elementwise/quantization.hpp>
#include <weft/ops/elementwise/range.hpp>
#include <weft/ops/elementwise/scaled_product.hpp>
#include <weft/ops/elementwise/select.hpp>
#include <weft/ops/elementwise/threshold.hpp>
#include <weft/ops/layout/blocks.hpp>
#include <weft/ops/layout/complex_views.hpp>
#include <weft/ops/layout/gather.hpp>
#include <weft/ops/layout/join.hpp>
#include <weft/ops/layout/pad.hpp>
#include <weft/ops/layout/permute.hpp>
#include <weft/ops/layout/reshape.hpp>
#include <weft/ops/layout/slice.hpp>
#include <weft/ops/layout/yuv.hpp>
