#pragma once

// The facade: tensors, kernels and schedulers for types and shapes known only at run time.

#include <weft/kernels/colour/conversion.hpp>
#include <weft/kernels/elementwise/accumulate.hpp>
#include <weft/kernels/elementwise/activation.hpp>
#include <weft/kernels/elementwise/arithmetic.hpp>
#include <weft/kernels/elementwise/comparison.hpp>
#include <weft/kernels/elementwise/complex.hpp>
#include <weft/kernels/elementwise/conversion.hpp>
#include <weft/kernels/elementwise/generators.hpp>
#include <weft/kernels/elementwise/gradient.hpp>
#include <weft/kernels/elementwise/logic.hpp>
#include <weft/kernels/elementwise/math.hpp>
#include <weft/kernels/elementwise/select.hpp>
#include <weft/kernels/elementwise/table_lookup.hpp>
#include <weft/kernels/image/fill_border.hpp>
#include <weft/kernels/image/filters.hpp>
#include <weft/kernels/layout/blocks.hpp>
#include <weft/kernels/layout/channels.hpp>
#include <weft/kernels/layout/gather.hpp>
#include <weft/kernels/layout/join.hpp>
#include <weft/kernels/layout/pad.hpp>
#include <weft/kernels/layout/permute.hpp>
#include <weft/kernels/layout/reshape.hpp>
#include <weft/kernels/layout/slice.hpp>
#include <weft/kernels/reduce/reduction.hpp>
#include <weft/kernels/reduce/statistics.hpp>
#include <weft/kernels/reduce/whole_image.hpp>
#include <weft/kernels/resize/crop.hpp>
#include <weft/kernels/resize/front_end.hpp>
#include <weft/kernels/resize/pyramids.hpp>
#include <weft/kernels/resize/resize.hpp>
#include <weft/runtime/function.hpp>
#include <weft/runtime/image_planes.hpp>
#include <weft/runtime/iterator.hpp>
#include <weft/runtime/tensor_view.hpp>
