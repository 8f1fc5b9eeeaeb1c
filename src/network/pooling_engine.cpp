#include "network_tables.hpp"

#include <weft/engine/depthwise/pooling.hpp>

namespace weft::detail {

template void run_pooling(const PoolingPlan&, const PoolingLoops&, const TensorCopies&, const TensorRun&);

const PoolingLoops& library_pooling_loops(PoolingRule rule) {
    return pooling_table.preferred().loops[static_cast<std::size_t>(rule)];
}

} // namespace weft::detail
