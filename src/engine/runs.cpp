#include <weft/engine/reduce/runs.hpp>

namespace weft::detail {

template void for_each_run<engine_rank>(const CopyEngines<engine_rank>&, std::span<const Array<engine_rank>>,
                                        const Box<engine_rank>&,
                                        FunctionRef<void(const Runs&, const Box<engine_rank>&)>);

} // namespace weft::detail
