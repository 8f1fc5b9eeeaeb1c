#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/bitwise.hpp>

namespace weft::detail {
namespace {

// Between integers it reads `shift`.
template <DataType To>
constexpr auto widened =
    [](const MapSettings& settings, auto a) { return shift_left<Overflow::wrap>(cast<Stored<To>>(a), settings.shift); };
template <class To, Overflow Rule>
constexpr auto narrowed = [](const MapSettings& settings, auto a) { return cast<To, Rule>(a >> settings.shift); };
template <class To, Rounding Mode>
constexpr auto converted = [](auto a) { return cast<To, Mode>(a); };

template <class To, Overflow Rule>
constexpr auto resized = [](auto a) { return cast<To, Rule>(a); };

/// The variant is the policy, and whether there is a shift.
template <DataType From, ConvertPolicy Policy, DataType To>
constexpr auto integer_entries() {
    constexpr bool widens = sizeof(Stored<To>) > sizeof(Stored<From>);
    constexpr Overflow rule = widens ? Overflow::saturate : overflow_of(Policy);
    if constexpr (widens) {
        return std::array{entry<resized<Stored<To>, rule>, To, From>({Policy, false}),
                          entry<widened<To>, To, From>({Policy, true})};
    } else {
        return std::array{entry<resized<Stored<To>, rule>, To, From>({Policy, false}),
                          entry<narrowed<Stored<To>, rule>, To, From>({Policy, true})};
    }
}

template <DataType From, DataType... To>
constexpr auto integers = joined(integer_entries<From, ConvertPolicy::WRAP, To>()...,
                                 integer_entries<From, ConvertPolicy::SATURATE, To>()...);

template <DataType From, DataType... To>
constexpr std::array to_floats{entry<converted<Stored<To>, Rounding::toward_zero>, To, From>()...};

/// The variant is the rounding.
template <DataType From, DataType... To>
constexpr std::array rounding{
    entry<converted<Stored<To>, Rounding::toward_zero>, To, From>(RoundingPolicy::TO_ZERO)...,
    entry<converted<Stored<To>, Rounding::nearest_away>, To, From>(RoundingPolicy::TO_NEAREST_UP)...,
    entry<converted<Stored<To>, Rounding::nearest_even>, To, From>(RoundingPolicy::TO_NEAREST_EVEN)...};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, cast_table,
                    joined(integers<U8, U16, S16, S32>, to_floats<U8, F16, F32>, integers<QASYMM8, U16, S16, S32>,
                           to_floats<QASYMM8, F16, F32>, integers<QASYMM8_SIGNED, S16, S32>,
                           to_floats<QASYMM8_SIGNED, F16, F32>, integers<U16, U8>, integers<U16, U32>,
                           integers<S16, U8, QASYMM8_SIGNED>, integers<S16, S32>,
                           integers<S32, U8, QASYMM8, QASYMM8_SIGNED>, to_floats<S32, F16, F32>,
                           rounding<F16, U8, QASYMM8, QASYMM8_SIGNED, S32>, to_floats<F16, F32>,
                           rounding<F32, U8, QASYMM8, QASYMM8_SIGNED, S32>, to_floats<F32, F16, BFLOAT16>,
                           to_floats<BFLOAT16, F32>));

} // namespace weft::detail
