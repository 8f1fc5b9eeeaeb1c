#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/quantization.hpp>

namespace weft::detail {
namespace {

constexpr auto along_axis = [](auto codes, auto scales, auto offsets) { return dequantize(codes, scales, offsets); };
constexpr auto scaled = [](auto codes, auto scales) { return cast<float>(codes) * scales; };
constexpr auto flipped = [](auto a) { return flip_signedness(a); };

template <Via To>
constexpr auto dequantizing = []<DataType... From>() {
    return std::array{relabelled(real_entry<unchanged, Rounding::nearest_away, To.loop, From>(), To)...,
                      // It is only listed here: the kernel takes its loop from the table for an axis.
                      MapEntry{{To.type, QSYMM8_PER_CHANNEL}, {}, {}}};
}.template operator()<QASYMM8, QASYMM8_SIGNED, QSYMM8, QASYMM16, QSYMM16>();

template <DataType... From>
constexpr std::array dequantizing_along{entry<along_axis, F32, From, F32, S32>()...};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, dequantization_table,
                    joined(dequantizing<F32>, dequantizing<widened_f16>, dequantizing<BFLOAT16>));
// The variant is whether there are offsets. A network's weights have none.
WEFT_DEFINE_ENTRIES(MapTable, axis_dequantization_table,
                    joined(std::array{entry<scaled, F32, S8, F32>(false)}, dequantizing_along<U8, S8, U16, S16, S32>));
WEFT_DEFINE_ENTRIES(MapTable, signedness_table,
                    std::array{entry<flipped, QASYMM8_SIGNED, QASYMM8>(), entry<flipped, QASYMM8, QASYMM8_SIGNED>()});

} // namespace weft::detail
