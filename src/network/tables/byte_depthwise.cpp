#include "../network_tables.hpp"

#include <weft/engine/depthwise/convolution_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_DOT_TABLE(DepthwiseLoops, byte_depthwise_table, depthwise_loops<std::int32_t>);

} // namespace weft::detail
