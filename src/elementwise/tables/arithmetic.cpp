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
constexpr auto ceiling = [](auto a) { return weft::ceil(a); };
constexpr auto inverse = [](auto a) { return reciprocal(a); };
constexpr auto signum = [](auto a) { return sign(a); };
/// From `a` to `b`.
constexpr auto bounded = []<class A>(const MapSettings& settings, A a) {
    return weft::clamp(a, static_cast<ElementOf<A>>(settings.a), static_cast<ElementOf<A>>(settings.b));
};

/// For an operation that is rare on narrow integers.
template <auto Make>
constexpr auto on_numbers =
    entries_for<Make, 1, Via(U8, S16), Via(S8, S16), Via(U16, S32), S16, U32, S32, F16, F32, BFLOAT16>();

template <auto Make>
constexpr auto on_floats = entries_for<Make, 1, F16, F32, BFLOAT16>();

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, division_table,
                    entries_for<ratio, 2, Via(U8, S16), Via(S8, S16), U16, S16, U32, S32, F16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, average_table,
                    entries_for<mean, 2, U8, S8, U16, S16, U32, S32, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, negation_table, on_numbers<negative>);
WEFT_DEFINE_ENTRIES(MapTable, absolute_value_table, on_numbers<absolute>);
WEFT_DEFINE_ENTRIES(MapTable, sign_table, on_numbers<signum>);
WEFT_DEFINE_ENTRIES(MapTable, round_table, on_floats<nearest>);
WEFT_DEFINE_ENTRIES(MapTable, floor_table, on_floats<below>);
WEFT_DEFINE_ENTRIES(MapTable, ceil_table, on_floats<ceiling>);
WEFT_DEFINE_ENTRIES(MapTable, reciprocal_table, on_floats<inverse>);
WEFT_DEFINE_ENTRIES(MapTable, clamp_table, entries_for<bounded, 1, U8, S8, U16, S16, U32, S32, F16, F32, BFLOAT16>());

} // namespace weft::detail
