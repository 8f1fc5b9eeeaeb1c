#include <weft/engine/graph/driver.hpp>
#include <weft/engine/graph/graph.hpp>

namespace weft::detail {

template class Graph<engine_rank>;
template Status run_schedule(Schedule<engine_rank>&, Arena&, std::span<const Array<engine_rank>>, const Placement&);
template Status run_graph(const char*, std::span<const Argument<engine_rank>>, const Placement&,
                          FunctionRef<void(Graph<engine_rank>&)>, FunctionRef<void()>);

} // namespace weft::detail
