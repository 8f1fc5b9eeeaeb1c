#pragma once

#include <weft/engine/layer/plan.hpp>
#include <weft/engine/line/calls.hpp>

// The library's loops, for the best instruction set that the processor has.
namespace weft::detail {

LayerLoops library_layer_loops(bool has_codes);
const PoolingLoops& library_pooling_loops(PoolingRule rule);
const LineLoops& library_line_loops(LineRule rule);

} // namespace weft::detail
