// Parsing these takes longer than compiling most tables.
#include <weft/engine/map/row_loop.hpp>
#include <weft/ops/elementwise/quantization.hpp>
#include <weft/runtime/types.hpp>
