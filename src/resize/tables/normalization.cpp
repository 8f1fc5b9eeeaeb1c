#include "../../facade/map_entry.hpp"
#include "../resize_table.hpp"

namespace weft::detail {
namespace {

constexpr auto normalized = [](auto bytes, auto mean, auto scale) { return (bytes - mean) * scale; };

template <DataType... Types>
constexpr std::array normalizing{real_entry<normalized, Rounding::nearest_away, Types, U8, F32, F32>()...};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, normalization_table, normalizing<F32, F16, QASYMM8, QASYMM8_SIGNED>);

} // namespace weft::detail
