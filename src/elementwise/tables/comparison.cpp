#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/threshold.hpp>

namespace weft::detail {
namespace {

constexpr auto is_equal = [](auto a, auto b) { return a == b; };
constexpr auto is_not_equal = [](auto a, auto b) { return a != b; };
constexpr auto is_greater = [](auto a, auto b) { return a > b; };
constexpr auto is_greater_equal = [](auto a, auto b) { return a >= b; };

template <auto Make, Via... Types>
constexpr auto on_numbers(Variant variant) {
    return std::array{relabelled(entry<Make, U8, Types.loop, Types.loop>(variant), Types, true)...};
}

template <auto Make, Via... Integers>
constexpr auto comparisons(Variant variant) {
    constexpr Rounding unused = Rounding::nearest_away;
    return joined(on_numbers<Make, U8, Integers..., S16, S32, F16, F32, BFLOAT16>(variant),
                  std::array{real_entry<Make, unused, U8, QASYMM8, QASYMM8>(variant),
                             real_entry<Make, unused, U8, QASYMM8_SIGNED, QASYMM8_SIGNED>(variant)});
}

template <auto Make>
constexpr auto equalities(Variant variant) {
    return comparisons<Make, Via(S8, U8), Via(U16, S16), Via(U32, S32)>(variant);
}

template <class T>
constexpr T result_in(const MapSettings& settings, std::size_t k) {
    double value = 0;
    std::memcpy(&value, &settings.bytes[k * sizeof(value)], sizeof(value));
    return static_cast<T>(value);
}

// `a` and `b` are the threshold and the upper bound, and `bytes` holds the false and the true value as doubles.
constexpr auto above = []<class A, class T = ElementOf<A>>(const MapSettings& settings, A a) {
    return threshold(a, static_cast<T>(settings.a), result_in<T>(settings, 1), result_in<T>(settings, 0));
};
constexpr auto within = []<class A, class T = ElementOf<A>>(const MapSettings& settings, A a) {
    return select(in_range(a, static_cast<T>(settings.a), static_cast<T>(settings.b)), result_in<T>(settings, 1),
                  result_in<T>(settings, 0));
};

template <auto Make>
constexpr auto thresholds(ThresholdType type) {
    return entries_for<Make, 1, U8, Via(S8, S16), U16, S16, U32, S32, widened_f16, F32, BFLOAT16>(type);
}

} // namespace

// The kernel swaps the inputs for Less and LessEqual.
WEFT_DEFINE_ENTRIES(MapTable, comparison_table,
                    joined(equalities<is_equal>(ComparisonOperation::Equal),
                           equalities<is_not_equal>(ComparisonOperation::NotEqual),
                           comparisons<is_greater, Via(S8, S16), U16, U32>(ComparisonOperation::Greater),
                           comparisons<is_greater_equal, Via(S8, S16), U16, U32>(ComparisonOperation::GreaterEqual)));
WEFT_DEFINE_ENTRIES(MapTable, threshold_table,
                    joined(thresholds<above>(ThresholdType::BINARY), thresholds<within>(ThresholdType::RANGE)));

} // namespace weft::detail
