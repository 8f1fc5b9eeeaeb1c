#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/absdiff.hpp>
#include <weft/ops/elementwise/activation.hpp>

namespace weft::detail {
namespace {

constexpr auto square = [](auto a, auto b) { return squared_difference(a, b); };
constexpr auto rectify = [](auto a, auto b) { return prelu(a, b); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, squared_difference_table,
                    entries_for<square, 2, QASYMM8, QASYMM8_SIGNED, S16, S32, F16, F32>());
WEFT_DEFINE_ENTRIES(MapTable, prelu_table, entries_for<rectify, 2, QASYMM8, QASYMM8_SIGNED, S16, S32, F16, F32>());

} // namespace weft::detail
