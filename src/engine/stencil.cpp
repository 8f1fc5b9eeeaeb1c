#include <weft/engine/stencil/plane.hpp>
#include <weft/engine/stencil/stage.hpp>

namespace weft::detail {

template class StencilPass<>;
template class FilterStage<engine_rank>;
template Node<engine_rank>* add_filter(Graph<engine_rank>&, const Passes&, const FilterImage&, BlockCopies,
                                       Node<engine_rank>*);

} // namespace weft::detail
