#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/accumulate.hpp>
#include <weft/ops/elementwise/custom.hpp>

namespace weft::detail {
namespace {

// The accumulator is the output, and again the last input. `elementwise` keeps the inputs in that order.
constexpr auto plain = [](auto a, auto accumulator) { return a + accumulator; };
constexpr auto squared = [](const MapSettings& settings, auto... inputs) {
    return elementwise(
        [shift = settings.shift](const auto& a, const auto& accumulator) {
            return accumulate_squared(accumulator, a, shift);
        },
        inputs...);
};
/// `settings.a` is alpha. The casts stand outside, where the loop sees how many registers they take.
constexpr auto weighted = []<class Sum>(const MapSettings& settings, auto values, Sum sums) {
    const auto alpha = static_cast<float>(settings.a);
    return cast<ElementOf<Sum>>(elementwise(
        [alpha](const auto& a, const auto& accumulator) { return accumulate_weighted(accumulator, a, alpha); },
        cast<float>(values), cast<float>(sums)));
};

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, accumulate_table, std::array{entry<plain, S16, U8, S16>()});
WEFT_DEFINE_ENTRIES(MapTable, accumulate_squared_table, std::array{entry<squared, S16, U8, S16>()});
WEFT_DEFINE_ENTRIES(MapTable, accumulate_weighted_table,
                    std::array{entry<weighted, U8, U8, U8>(), entry<weighted, F32, U8, F32>(),
                               entry<weighted, F32, U16, F32>(), entry<weighted, F32, F32, F32>()});

} // namespace weft::detail
