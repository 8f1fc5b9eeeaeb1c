#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/gradient.hpp>

namespace weft::detail {
namespace {

constexpr auto l1_norm = [](auto gx, auto gy) { return weft::abs(gx) + weft::abs(gy); };
constexpr auto l2_norm = [](auto gx, auto gy) { return magnitude(gx, gy); };
constexpr auto whole_turn = [](auto gx, auto gy) { return phase(gx, gy); };
constexpr auto half_turn = [](auto gx, auto gy) { return orientation(gx, gy); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, magnitude_table,
                    std::array{entry<l1_norm, S16, S16, S16>(MagnitudeType::L1NORM),
                               entry<l2_norm, S16, S16, S16>(MagnitudeType::L2NORM)});
WEFT_DEFINE_ENTRIES(MapTable, phase_table,
                    std::array{entry<whole_turn, U8, S16, S16>(PhaseType::SIGNED),
                               entry<half_turn, U8, S16, S16>(PhaseType::UNSIGNED)});

} // namespace weft::detail
