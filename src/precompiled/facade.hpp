// Parsing these takes longer than compiling most of the facade.
#include <weft/core/overlap.hpp>
#include <weft/kernels/kernel_taking.hpp>

#include <cmath>
