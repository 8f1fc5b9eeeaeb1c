#include "../network_tables.hpp"

#include <weft/engine/depthwise/convolution_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_WIDE_TABLE(DepthwiseLoops, depthwise_table, depthwise_loops<>);

} // namespace weft::detail
