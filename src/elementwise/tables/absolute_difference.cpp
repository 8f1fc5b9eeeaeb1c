#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/absdiff.hpp>

namespace weft::detail {
namespace {

constexpr auto distance = [](auto a, auto b) { return absdiff(a, b); };
constexpr auto widened = [](auto a, auto b) { return cast<std::int16_t>(absdiff(a, b)); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, absolute_difference_table,
                    joined(entries_for<distance, 2, U8, S8, U16, S16, U32, S32, F32, widened_f16, BFLOAT16>(),
                           std::array{entry<widened, S16, U8, U8>(), entry<distance, S16, U8, S16>(),
                                      entry<distance, S16, S16, U8>()}));

} // namespace weft::detail
