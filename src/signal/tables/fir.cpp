#include "../signal_tables.hpp"

#include <weft/engine/fir/loops.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(FirTable, fir_table,
                  {{{weigh_samples<4, 1>, weigh_samples<4, 2>}, {weigh_samples<8, 1>, weigh_samples<8, 2>}}});

} // namespace weft::detail
