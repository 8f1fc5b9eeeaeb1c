#include <weft/engine/resize/resizer.hpp>
#include <weft/engine/resize/weights.hpp>

namespace weft::detail {

template class ResizeStage<engine_rank>;
template struct Resizer<engine_rank>;
template Index tabulate_weights<>(ResizePlan&, Arena&, bool);

} // namespace weft::detail
