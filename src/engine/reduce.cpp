#include <weft/engine/reduce/axis.hpp>

namespace weft::detail {

template class ReductionStage<engine_rank>;
template Node<engine_rank>* add_reduction(Graph<engine_rank>&, const ReductionLoop&, ReductionOperation, BlockCopies,
                                          Node<engine_rank>*, std::uint64_t);

} // namespace weft::detail
