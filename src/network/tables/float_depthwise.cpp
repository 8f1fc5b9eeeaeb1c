#include "../network_tables.hpp"

#include <weft/engine/depthwise/convolution_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_WIDE_TABLE(DepthwiseLoops, float_depthwise_table, depthwise_loops<float>);

} // namespace weft::detail
