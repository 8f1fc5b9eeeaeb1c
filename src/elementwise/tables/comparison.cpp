#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/threshold.hpp>

namespace weft::detail {
namespace {

constexpr auto is_equal = [](auto a, auto b) { return a == b; };
constexpr auto is_not_equal = [](auto a, auto b) { return a != b; };
constexpr auto is_greater = [](auto a, auto b) { return a > b; };
constexpr auto is_greater_equal = [](auto a, auto b) { return a >= b; };

template <auto Make>
constexpr auto comparisons(Variant variant) {
    constexpr Rounding unused = Rounding::nearest_away;
    return std::array{entry<Make, U8, U8, U8>(variant),
                      real_entry<Make, unused, U8, QASYMM8, QASYMM8>(variant),
                      real_entry<Make, unused, U8, QASYMM8_SIGNED, QASYMM8_SIGNED>(variant),
                      entry<Make, U8, S16, S16>(variant),
                      entry<Make, U8, S32, S32>(variant),
                      entry<Make, U8, F16, F16>(variant),
                      entry<Make, U8, F32, F32>(variant)};
}

// `bytes` holds the false value, the true value, the threshold and the upper bound.
constexpr auto above = [](const MapSettings& settings, auto a) {
    return threshold(a, settings.bytes[2], settings.bytes[1], settings.bytes[0]);
};
constexpr auto within = [](const MapSettings& settings, auto a) {
    return select(in_range(a, settings.bytes[2], settings.bytes[3]), settings.bytes[1], settings.bytes[0]);
};

} // namespace

// The kernel swaps the inputs for Less and LessEqual.
WEFT_DEFINE_ENTRIES(MapTable, comparison_table,
                    joined(comparisons<is_equal>(ComparisonOperation::Equal),
                           comparisons<is_not_equal>(ComparisonOperation::NotEqual),
                           comparisons<is_greater>(ComparisonOperation::Greater),
                           comparisons<is_greater_equal>(ComparisonOperation::GreaterEqual)));
WEFT_DEFINE_ENTRIES(MapTable, threshold_table,
                    std::array{entry<above, U8, U8>(ThresholdType::BINARY),
                               entry<within, U8, U8>(ThresholdType::RANGE)});

} // namespace weft::detail
