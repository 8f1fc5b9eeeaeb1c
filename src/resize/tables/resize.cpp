#include "../resize_table.hpp"

#include <weft/engine/resize/methods.hpp>

namespace weft::detail {
namespace {

template <class... Types>
constexpr std::array resized_types{ResizeEntry{data_type_of<Types>, &resize_methods<Types>, &pyramid_methods<Types>,
                                               &resize_methods<Types, float>}...};

template <class... Types>
constexpr std::array cropped_types{
    ResizeEntry{data_type_of<Types>, nullptr, nullptr, &resize_methods<Types, float>}...};

} // namespace

WEFT_DEFINE_ENTRIES(ResizeTable, resize_table,
                    joined(resized_types<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, Float16, float>,
                           cropped_types<std::uint32_t, std::int32_t>));

} // namespace weft::detail
