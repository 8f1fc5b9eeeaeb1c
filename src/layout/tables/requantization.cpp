#include "../../facade/map_entry.hpp"

namespace weft::detail {

// Apart from the other quantisations, so that a concatenation links no more than this.
WEFT_DEFINE_ENTRIES(MapTable, requantization_table, entries_for<unchanged, 1, QASYMM8, QASYMM8_SIGNED>());

} // namespace weft::detail
