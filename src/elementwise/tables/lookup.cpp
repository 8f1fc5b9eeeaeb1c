#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/lookup.hpp>

namespace weft::detail {
namespace {

constexpr auto in_bytes = [](const MapSettings& settings, auto a) { return lookup(a, settings.table); };
/// `a` is the index of zero.
constexpr auto in_shorts = [](const MapSettings& settings, auto a, auto before) {
    const std::span table(reinterpret_cast<const std::int16_t*>(settings.table.data()), settings.table.size() / 2);
    return lookup(a, table, static_cast<Index>(settings.a), before);
};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, lookup_table, std::array{entry<in_bytes, U8, U8>(), entry<in_shorts, S16, S16, S16>()});

} // namespace weft::detail
