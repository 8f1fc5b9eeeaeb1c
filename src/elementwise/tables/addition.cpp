#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/arithmetic.hpp>

namespace weft::detail {
namespace {

template <bool Subtracts, Overflow Rule>
constexpr auto sum = [](auto a, auto b) {
    if constexpr (Subtracts) {
        return subtract<Rule>(a, b);
    } else {
        return add<Rule>(a, b);
    }
};

/// It cannot overflow, so one rule serves.
template <bool Subtracts>
constexpr auto widened_sum = [](auto a, auto b) { return sum<Subtracts, Overflow::wrap>(cast<std::int16_t>(a), b); };

template <bool Subtracts, ConvertPolicy Policy>
constexpr auto integer_entries() {
    constexpr auto make = sum<Subtracts, overflow_of(Policy)>;
    const std::array mixed{entry<make, S16, U8, S16>(Policy), entry<make, S16, S16, U8>(Policy)};
    if constexpr (Policy == ConvertPolicy::WRAP) {
        return joined(entries_for<make, 2, U8, Via(S8, U8), Via(U16, S16), S16, Via(U32, S32), S32>(Policy), mixed);
    } else {
        return joined(entries_for<make, 2, U8, S8, U16, S16, U32, S32>(Policy), mixed);
    }
}

template <bool Subtracts>
constexpr auto all_entries() {
    return joined(
        integer_entries<Subtracts, ConvertPolicy::WRAP>(), integer_entries<Subtracts, ConvertPolicy::SATURATE>(),
        std::array{entry<widened_sum<Subtracts>, S16, U8, U8>()},
        entries_for<sum<Subtracts, Overflow::saturate>, 2, F16, F32, BFLOAT16, QASYMM8, QASYMM8_SIGNED, QSYMM16>());
}

/// With the weights `a` and `b` in place of three scales.
template <class T>
constexpr auto weighted_codes = [](const MapSettings& settings, auto... inputs) {
    const auto offset_of = [&](std::size_t k) { return settings.quantization[k].offset; };
    return apply_operation(
        [offset = static_cast<std::int16_t>(offset_of(0)), x_offset = offset_of(1), y_offset = offset_of(2),
         x_weight = static_cast<float>(settings.a),
         y_weight = static_cast<float>(settings.b)](const auto& x, const auto& y) {
            const auto steps_of = [&](simd::Floats first, simd::Floats second) {
                return simd::to_integer_in_range<Rounding::nearest_even>(
                    simd::multiply_add(first, x_weight, simd::rounded_product(second, y_weight)));
            };
            return codes_from_steps<T>(
                per_register(steps_of, floats_from_codes(x, x_offset), floats_from_codes(y, y_offset)), offset);
        },
        inputs...);
};

template <DataType Type>
constexpr MapEntry code_sum = entry<weighted_codes<Stored<Type>>, Type, Type, Type>();

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, code_sum_table, std::array{code_sum<QASYMM8>, code_sum<QASYMM8_SIGNED>});
WEFT_DEFINE_ENTRIES(MapTable, addition_table, all_entries<false>());
WEFT_DEFINE_ENTRIES(MapTable, subtraction_table, all_entries<true>());

} // namespace weft::detail
