#include <weft/engine/graph/one_stage.hpp>

namespace weft::detail {

template Status run_one_stage(const Stage<engine_rank>&, std::span<const Argument<engine_rank>>, std::size_t,
                              std::span<Array<engine_rank>>, const Placement&);

} // namespace weft::detail
