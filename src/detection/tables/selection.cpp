#include "../detection_tables.hpp"

#include <weft/engine/detection/overlap_loops.hpp>

namespace weft::detail {
namespace {

template <class... Types>
constexpr std::array keys_for{KeyEntry{data_type_of<Types>, make_keys<Types>}...};

} // namespace

WEFT_DEFINE_TABLE(SelectionTable, selection_table, selection_loops<>, overlap_loops<>,
                  keys_for<float, Float16, BFloat16, std::uint8_t, std::int8_t, std::uint16_t, std::int16_t,
                           std::uint32_t, std::int32_t>);

} // namespace weft::detail
