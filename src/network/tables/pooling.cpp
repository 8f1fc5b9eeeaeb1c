#include "../network_tables.hpp"

#include <weft/engine/depthwise/pooling_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_WIDE_TABLE(PoolingTable, pooling_table,
                       generate_static<7>([](auto rule) { return pooling_loops<static_cast<PoolingRule>(rule())>; }));

} // namespace weft::detail
