#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/select.hpp>

namespace weft::detail {
namespace {

constexpr auto choose = [](auto condition, auto x, auto y) { return select(condition, x, y); };

} // namespace

// Select moves bits, so one entry serves every type of its size.
WEFT_DEFINE_ENTRIES(MapTable, select_table,
                    std::array{entry<choose, U8, U8, U8, U8>(), entry<choose, U16, U8, U16, U16>(),
                               entry<choose, U32, U8, U32, U32>(), entry<choose, U64, U8, U64, U64>()});

} // namespace weft::detail
