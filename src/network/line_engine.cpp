#include "network_tables.hpp"

#include <weft/engine/line/stage.hpp>

namespace weft::detail {

template void run_line_stage(const LinePlan&, const LineLoops&, const TensorCopies&, const TensorRun&);

const LineLoops& library_line_loops(LineRule rule) {
    return line_table.preferred().loops[static_cast<std::size_t>(rule)];
}

} // namespace weft::detail
