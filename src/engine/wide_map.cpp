#include <weft/engine/map/stage.hpp>

namespace weft::detail {

template void map_box<engine_rank, 12>(const MapCall&, const StageRun<engine_rank>&);
template Node<engine_rank>* add_map<engine_rank, 12>(Graph<engine_rank>&, const MapCall&,
                                                     std::span<Node<engine_rank>* const>, Index,
                                                     const Array<engine_rank>*);

} // namespace weft::detail
