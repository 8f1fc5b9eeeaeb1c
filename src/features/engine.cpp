#include "../runtime/table.hpp"

#include <weft/engine/features/corner_scores.hpp>
#include <weft/engine/features/edges.hpp>
#include <weft/engine/features/flow.hpp>
#include <weft/engine/features/hog.hpp>
#include <weft/engine/features/lists.hpp>
#include <weft/engine/features/windows.hpp>

namespace weft::detail {

template TensorNode* add_edges(TensorGraph&, TensorNode*, const EdgePlan&, const EdgeLoops&, BlockCopies);
template TensorNode* add_corner_scores(TensorGraph&, TensorNode*, const CornerScoring&, const CornerLoops&,
                                       BlockCopies);
template TensorNode* add_hog(TensorGraph&, TensorNode*, const HogRules&, const HogLoops&);
template TensorNode* add_window_scores(TensorGraph&, TensorNode*, const HogModel&, Convention, float,
                                       const WindowLoops&);
template Reduced<Listed> list_in_order(const PeakSearch&, BuildScores, const PointList&);
template Reduced<Listed> list_strongest(const PeakSearch&, double, BuildScores, const PointList&);
template Status run_flow(const FlowJob&, const FlowLoops&, const Placement&);

extern const PerIsa<FeatureLoops> feature_table;

const FeatureLoops& library_feature_loops() { return feature_table.preferred(); }

} // namespace weft::detail
