#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/quantization.hpp>

namespace weft::detail {
namespace {

template <class To>
constexpr auto per_channel = [](auto a, auto scales) { return cast<To>(cast<float>(a) * scales); };
constexpr auto flipped = [](auto a) { return flip_signedness(a); };

template <DataType To, DataType... From>
constexpr std::array dequantizing{real_entry<unchanged, Rounding::nearest_away, To, From>()...,
                                  entry<per_channel<Stored<To>>, To, QSYMM8_PER_CHANNEL, F32>()};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, dequantization_table,
                    joined(dequantizing<F32, QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM16>,
                           dequantizing<F16, QASYMM8, QASYMM8_SIGNED, QSYMM8, QSYMM16>));
WEFT_DEFINE_ENTRIES(MapTable, signedness_table,
                    std::array{entry<flipped, QASYMM8_SIGNED, QASYMM8>(), entry<flipped, QASYMM8, QASYMM8_SIGNED>()});

} // namespace weft::detail
