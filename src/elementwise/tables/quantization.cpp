#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/quantization.hpp>

namespace weft::detail {
namespace {

template <Via From, DataType... To>
constexpr std::array quantizing{
    relabelled(real_entry<unchanged, Rounding::nearest_away, To, From.loop>(RoundingPolicy::TO_NEAREST_UP), From)...,
    relabelled(real_entry<unchanged, Rounding::nearest_even, To, From.loop>(RoundingPolicy::TO_NEAREST_EVEN), From)...};

template <Via... From>
constexpr auto from_each = joined(quantizing<From, QASYMM8, QASYMM8_SIGNED, QASYMM16>...);

template <class To, Rounding Mode>
constexpr auto along_axis =
    [](auto reals, auto scales, auto offsets) { return quantize<To, Mode>(reals, scales, offsets); };

template <DataType... To>
constexpr std::array quantizing_along{
    entry<along_axis<Stored<To>, Rounding::nearest_away>, To, F32, F32, S32>(RoundingPolicy::TO_NEAREST_UP)...,
    entry<along_axis<Stored<To>, Rounding::nearest_even>, To, F32, F32, S32>(RoundingPolicy::TO_NEAREST_EVEN)...};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, quantization_table, from_each<widened_f16, F32, BFLOAT16, QASYMM8, QASYMM8_SIGNED>);
WEFT_DEFINE_ENTRIES(MapTable, axis_quantization_table, quantizing_along<U8, S8, U16, S16>);

} // namespace weft::detail
