#include "map_entry.hpp"

#include <weft/ops/elementwise/absdiff.hpp>
#include <weft/ops/elementwise/cast.hpp>

namespace weft::detail {
namespace {

constexpr auto plain = [](auto a, auto b) { return absdiff(a, b); };
constexpr auto widened = [](auto a, auto b) { return cast<std::int16_t>(absdiff(a, b)); };

// For an output without a type, the first entry that takes the inputs decides.
constexpr std::array entries{
    map_entry<plain, std::uint8_t, std::uint8_t>(),
    map_entry<widened, std::uint8_t, std::uint8_t>(),
    map_entry<plain, std::uint8_t, std::int16_t>(),
    map_entry<plain, std::int16_t, std::uint8_t>(),
    map_entry<plain, std::int16_t, std::int16_t>(),
    map_entry<plain, std::int8_t, std::int8_t>(),
    map_entry<plain, std::uint16_t, std::uint16_t>(),
    map_entry<plain, std::int32_t, std::int32_t>(),
    map_entry<plain, float, float>(),
};

} // namespace

WEFT_DEFINE_TABLE(MapTable<3>, absolute_difference_table){entries};

} // namespace weft::detail
