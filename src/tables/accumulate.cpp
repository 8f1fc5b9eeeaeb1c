#include "map_entry.hpp"

#include <weft/ops/elementwise/accumulate.hpp>

namespace weft::detail {
namespace {

// The accumulator is the output, and again the last input.
constexpr auto plain = [](auto a, auto accumulator) { return accumulator + a; };
constexpr auto squared = [](const MapSettings& settings, auto a, auto accumulator) {
    return accumulate_squared(accumulator, a, settings.shift);
};
/// `a` is alpha.
constexpr auto weighted = [](const MapSettings& settings, auto a, auto accumulator) {
    return accumulate_weighted(accumulator, a, static_cast<float>(settings.a));
};

} // namespace

WEFT_DEFINE_MAP_TABLE(accumulate_table, std::array{entry<plain, S16, U8, S16>()});
WEFT_DEFINE_MAP_TABLE(accumulate_squared_table, std::array{entry<squared, S16, U8, S16>()});
WEFT_DEFINE_MAP_TABLE(accumulate_weighted_table,
                      std::array{entry<weighted, U8, U8, U8>(), entry<weighted, F32, U8, F32>(),
                                 entry<weighted, F32, U16, F32>(), entry<weighted, F32, F32, F32>()});

} // namespace weft::detail
