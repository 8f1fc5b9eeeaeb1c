#include "../../runtime/table.hpp"

#include <weft/engine/features/corner_loops.hpp>
#include <weft/engine/features/edge_loops.hpp>
#include <weft/engine/features/flow_loops.hpp>
#include <weft/engine/features/hog_loops.hpp>

namespace weft::detail {

WEFT_DEFINE_TABLE(FeatureLoops, feature_table, edge_loops<>, corner_loops<>, peak_loops<>, fast_loops<>, hog_loops<>,
                  window_loops<>, flow_loops<>);

} // namespace weft::detail
