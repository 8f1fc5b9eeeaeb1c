#include "../runtime/table.hpp"

#include <weft/engine/copy/engine.hpp>

namespace weft::detail {

extern const PerIsa<CopyEngine<engine_rank>> copy_engine;

const CopyEngine<engine_rank>& library_copy_engine() { return copy_engine.preferred(); }

BlockCopy library_block_copy(Index size) { return library_copy_engine().block_copy(size); }

} // namespace weft::detail
