#include "table.hpp"

#include <weft/engine/copy.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(CopyEngine, copy_engine, plan_copy<1, 8, facade_rank>, run_copy<1, 8, facade_rank>,
                  block_copy_for<1, 8>);

} // namespace weft::detail
