#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/absdiff.hpp>
#include <weft/ops/elementwise/activation.hpp>

namespace weft::detail {
namespace {

constexpr auto square = [](auto a, auto b) { return squared_difference(a, b); };
constexpr auto rectify = [](auto a, auto b) { return prelu(a, b); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, squared_difference_table,
                    entries_for<square, 2, QASYMM8, QASYMM8_SIGNED, Via(U8, S16), Via(S8, S16), Via(U16, S32), S16, U32,
                                S32, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, prelu_table,
                    entries_for<rectify, 2, QASYMM8, QASYMM8_SIGNED, Via(U8, S16), Via(S8, S16), Via(U16, S32), S16,
                                U32, S32, widened_f16, F32, BFLOAT16>());

} // namespace weft::detail
