#include "map_entry.hpp"

#include <weft/ops/elementwise/select.hpp>

namespace weft::detail {
namespace {

/// Select moves bits, so one entry serves every type of its size.
template <class T>
constexpr MapEntry<4> entry() {
    return map_entry<[](auto condition, auto x, auto y) { return select(condition, x, y); }, std::uint8_t, T, T>();
}

constexpr std::array entries{entry<std::uint8_t>(), entry<std::uint16_t>(), entry<std::uint32_t>(),
                             entry<std::uint64_t>()};

} // namespace

WEFT_DEFINE_TABLE(MapTable<4>, select_table){entries};

} // namespace weft::detail
