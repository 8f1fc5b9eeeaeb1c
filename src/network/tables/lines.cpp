#include "../network_tables.hpp"

#include <weft/engine/line/loops.hpp>

namespace weft::detail {

WEFT_DEFINE_WIDE_TABLE(LineTable, line_table,
                       generate_static<11>([](auto rule) { return line_loops<static_cast<LineRule>(rule())>; }));

} // namespace weft::detail
