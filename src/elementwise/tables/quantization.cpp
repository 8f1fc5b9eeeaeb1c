#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/quantization.hpp>

namespace weft::detail {
namespace {

template <DataType From, DataType... To>
constexpr std::array quantizing{
    real_entry<unchanged, Rounding::nearest_away, To, From>(RoundingPolicy::TO_NEAREST_UP)...,
    real_entry<unchanged, Rounding::nearest_even, To, From>(RoundingPolicy::TO_NEAREST_EVEN)...};

template <DataType... From>
constexpr auto from_each = joined(quantizing<From, QASYMM8, QASYMM8_SIGNED, QASYMM16>...);

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, quantization_table, from_each<F16, F32, QASYMM8, QASYMM8_SIGNED>);

} // namespace weft::detail
