#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/arithmetic.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/elementwise/math.hpp>

namespace weft::detail {
namespace {

constexpr auto ratio = [](auto a, auto b) { return a / b; };
constexpr auto mean = [](auto a, auto b) { return average(a, b); };
constexpr auto negative = [](auto a) { return negate(a); };
constexpr auto absolute = [](auto a) { return weft::abs(a); };
constexpr auto nearest = [](auto a) { return weft::round(a); };
constexpr auto below = [](auto a) { return weft::floor(a); };
/// From `a` to `b`.
constexpr auto bounded = []<class A>(const MapSettings& settings, A a) {
    return weft::clamp(a, static_cast<ElementOf<A>>(settings.a), static_cast<ElementOf<A>>(settings.b));
};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, division_table, entries_for<ratio, 2, S32, F16, F32>());
WEFT_DEFINE_ENTRIES(MapTable, average_table, entries_for<mean, 2, U8, S8, U16, S16, S32>());
WEFT_DEFINE_ENTRIES(MapTable, negation_table, entries_for<negative, 1, S32, F16, F32>());
WEFT_DEFINE_ENTRIES(MapTable, absolute_value_table, entries_for<absolute, 1, S32, F16, F32>());
WEFT_DEFINE_ENTRIES(MapTable, round_table, entries_for<nearest, 1, F16, F32>());
WEFT_DEFINE_ENTRIES(MapTable, floor_table, entries_for<below, 1, F16, F32>());
WEFT_DEFINE_ENTRIES(MapTable, clamp_table, entries_for<bounded, 1, U8, S8, U16, S16, S32, F16, F32>());

} // namespace weft::detail
