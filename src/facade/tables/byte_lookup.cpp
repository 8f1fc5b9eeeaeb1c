#include "../map_entry.hpp"

#include <weft/ops/elementwise/lookup.hpp>

namespace weft::detail {
namespace {

constexpr auto in_own_bytes = [](const MapSettings& settings, auto a) { return lookup(a, settings.bytes); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, byte_lookup_table, std::array{entry<in_own_bytes, U8, U8>()});

} // namespace weft::detail
