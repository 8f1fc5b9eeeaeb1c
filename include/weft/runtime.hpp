#pragma once

// The facade: tensors, kernels and schedulers for types and shapes known only at run time.

#include <weft/kernels/absolute_difference.hpp>
#include <weft/kernels/complex_multiplication.hpp>
#include <weft/kernels/permute.hpp>
#include <weft/kernels/select.hpp>
#include <weft/runtime/function.hpp>
#include <weft/runtime/iterator.hpp>
