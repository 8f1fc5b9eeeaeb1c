#include "../network_tables.hpp"

#include <weft/engine/product/float_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_WIDE_TABLE(ProductLoops, float_product_table, float_product_loops<float>);

} // namespace weft::detail
