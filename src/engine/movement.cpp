#include <weft/engine/movement/mover.hpp>
#include <weft/engine/movement/stage.hpp>

namespace weft::detail {

template class Mover<engine_rank>;
template void move_pieces(Mover<engine_rank>&, const Pieces<engine_rank>&);
template Node<engine_rank>* add_pieces(Graph<engine_rank>&, const CopyEngine<engine_rank>&, const Pieces<engine_rank>&,
                                       std::span<Node<engine_rank>* const>);

} // namespace weft::detail
