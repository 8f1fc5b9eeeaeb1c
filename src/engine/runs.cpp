#include <weft/engine/reduce/runs.hpp>

namespace weft::detail {

template void for_each_run<engine_rank>(const CopyEngine<engine_rank>&, const Array<engine_rank>&,
                                        const Box<engine_rank>&, FunctionRef<void(Run, const Box<engine_rank>&)>);

} // namespace weft::detail
