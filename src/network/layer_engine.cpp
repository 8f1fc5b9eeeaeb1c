#include "network_tables.hpp"

#include <weft/engine/layer/stage.hpp>

namespace weft::detail {

template void pack_weights(const LayerPlan&, const TensorArray&, std::byte*);
template Index layer_scratch_bytes(const LayerPlan&);
template void run_layer(const LayerPlan&, const TensorRun&);

LayerLoops library_layer_loops(bool has_codes) {
    return {&(has_codes ? byte_product_table : float_product_table).preferred(),
            &(has_codes ? byte_depthwise_table : float_depthwise_table).preferred(), &library_copy_engine()};
}

} // namespace weft::detail
