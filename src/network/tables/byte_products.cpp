#include "../network_tables.hpp"

#include <weft/engine/product/byte_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_DOT_TABLE(ProductLoops, byte_product_table, byte_product_loops<std::int32_t>);

} // namespace weft::detail
