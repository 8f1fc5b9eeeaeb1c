#include "../filter_table.hpp"

#include <weft/engine/strip/box_loops.hpp>
#include <weft/engine/strip/byte_loops.hpp>

namespace weft::detail {
namespace {

using enum Rounding;
using std::int16_t, std::int32_t, std::uint16_t, std::uint8_t;

template <class In, class Work, Rounding Mode, class... Out>
constexpr std::array sums{WeightedEntry{Mode, weighted_loops<In, Work, Out, Mode>}...};

template <class In, Rounding... Modes>
constexpr auto to_integers = joined(sums<In, float, Modes, uint8_t, uint16_t, int16_t, int32_t>...);

template <class... In>
constexpr auto in_floats =
    joined(sums<In, float, toward_zero, float>..., to_integers<In, toward_zero, down, nearest_even, nearest_away>...);

template <class... In>
constexpr auto in_doubles = joined(sums<In, double, toward_zero, uint8_t, uint16_t, int16_t, int32_t, float>...);

constexpr auto weighted_entries =
    joined(in_floats<uint8_t, uint16_t, int16_t, float>, in_doubles<uint8_t, uint16_t, int16_t>,
           sums<uint16_t, int32_t, toward_zero, int32_t>, sums<int16_t, int32_t, toward_zero, int32_t>);

} // namespace

WEFT_DEFINE_TABLE(WeightedTable, weighted_table, weighted_entries, byte_blur_loops<uint8_t>,
                  {any_box_loops<uint8_t>(nullptr), any_box_loops<uint16_t>(nullptr), any_box_loops<int16_t>(nullptr),
                   any_box_loops<float>(nullptr)});

} // namespace weft::detail
