#include <weft/engine/map/stage.hpp>

namespace weft::detail {

template MapPlan<engine_rank, 4> plan_box(const RowLoop&, const StageRun<engine_rank>&);
template void run_staged(const MapPlan<engine_rank, 4>&, const MapCall&, std::byte* const*);
template void map_box<engine_rank, 4>(const MapCall&, const StageRun<engine_rank>&);
template Node<engine_rank>* add_map<engine_rank, 4>(Graph<engine_rank>&, const MapCall&,
                                                    std::span<Node<engine_rank>* const>, Index,
                                                    const Array<engine_rank>*);

} // namespace weft::detail
