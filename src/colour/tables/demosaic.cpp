#include "../colour_tables.hpp"

#include <weft/ops/colour/demosaic.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(DemosaicTable, demosaic_table, demosaic_loops<std::uint8_t>, demosaic_loops<std::uint16_t>);

} // namespace weft::detail
