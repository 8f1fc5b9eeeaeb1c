#include "../signal_tables.hpp"

#include <weft/engine/fourier/loops.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(FourierLoops, fourier_table, fourier_loops<>);

} // namespace weft::detail
