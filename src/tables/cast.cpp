#include "map_entry.hpp"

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

template <DataType From, DataType... To>
constexpr std::array widening{entry<widened<To>, To, From>()...};

/// The variant is the policy.
template <DataType From, DataType... To>
constexpr std::array narrowing{
    entry<narrowed<Stored<To>, Overflow::wrap>, To, From>(variant_of(ConvertPolicy::WRAP))...,
    entry<narrowed<Stored<To>, Overflow::saturate>, To, From>(variant_of(ConvertPolicy::SATURATE))...};

template <DataType From, DataType... To>
constexpr std::array to_floats{entry<converted<Stored<To>, Rounding::toward_zero>, To, From>()...};

/// The variant is the rounding.
template <DataType From, DataType... To>
constexpr std::array rounding{
    entry<converted<Stored<To>, Rounding::toward_zero>, To, From>(variant_of(RoundingPolicy::TO_ZERO))...,
    entry<converted<Stored<To>, Rounding::nearest_away>, To, From>(variant_of(RoundingPolicy::TO_NEAREST_UP))...,
    entry<converted<Stored<To>, Rounding::nearest_even>, To, From>(variant_of(RoundingPolicy::TO_NEAREST_EVEN))...};

} // namespace

WEFT_DEFINE_MAP_TABLE(cast_table, joined(widening<U8, U16, S16, S32>, to_floats<U8, F16, F32>,
                                         widening<QASYMM8, U16, S16, S32>, to_floats<QASYMM8, F16, F32>,
                                         widening<QASYMM8_SIGNED, S16, S32>, to_floats<QASYMM8_SIGNED, F16, F32>,
                                         narrowing<U16, U8>, widening<U16, U32>, narrowing<S16, U8, QASYMM8_SIGNED>,
                                         widening<S16, S32>, narrowing<S32, U8, QASYMM8, QASYMM8_SIGNED>,
                                         to_floats<S32, F16, F32>, rounding<F16, U8, QASYMM8, QASYMM8_SIGNED, S32>,
                                         to_floats<F16, F32>, rounding<F32, U8, QASYMM8, QASYMM8_SIGNED, S32>,
                                         to_floats<F32, F16, BFLOAT16>, to_floats<BFLOAT16, F32>));

} // namespace weft::detail
