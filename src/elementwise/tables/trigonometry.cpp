#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/math.hpp>

namespace weft::detail {
namespace {

constexpr auto sine = [](auto a) { return weft::sin(a); };
constexpr auto cosine = [](auto a) { return weft::cos(a); };
constexpr auto angle = [](auto y, auto x) { return weft::atan2(y, x); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, sin_table, entries_for<sine, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, cos_table, entries_for<cosine, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, atan2_table, entries_for<angle, 2, widened_f16, F32, BFLOAT16>());

} // namespace weft::detail
