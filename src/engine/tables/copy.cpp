#include "../../runtime/table.hpp"

#include <weft/engine/copy/engine.hpp>
#include <weft/engine/copy/run.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(CopyEngine<engine_rank>, copy_engine, plan_copy<1, 8, engine_rank>, run_copy<1, 8, engine_rank>,
                  block_copy_for<1, 8>, frame_loop<>);

} // namespace weft::detail
