// Parsing these takes longer than compiling most of the facade.
#include "../facade/job.hpp"

#include <weft/core/overlap.hpp>
#include <weft/kernels/kernel_taking.hpp>

#include <cmath>
