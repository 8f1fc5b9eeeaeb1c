#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/extremes.hpp>

namespace weft::detail {
namespace {

constexpr auto larger = [](auto a, auto b) { return weft::max(a, b); };
constexpr auto smaller = [](auto a, auto b) { return weft::min(a, b); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, maximum_table,
                    entries_for<larger, 2, QASYMM8, QASYMM8_SIGNED, U8, S8, U16, S16, U32, S32, F16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, minimum_table,
                    entries_for<smaller, 2, QASYMM8, QASYMM8_SIGNED, U8, S8, U16, S16, U32, S32, F16, F32, BFLOAT16>());

} // namespace weft::detail
