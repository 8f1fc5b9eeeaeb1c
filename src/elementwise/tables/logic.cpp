#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/extremes.hpp>

namespace weft::detail {
namespace {

// These give 1 for true, which takes fewer steps than 255.
constexpr auto both = [](auto a, auto b) { return weft::min(weft::min(a, b), 1); };
constexpr auto either = [](auto a, auto b) { return weft::min(a | b, 1); };
constexpr auto opposite = [](auto a) { return 1 - a; };

constexpr auto bits_in_both = [](auto a, auto b) { return a & b; };
constexpr auto bits_in_either = [](auto a, auto b) { return a | b; };
constexpr auto bits_in_one = [](auto a, auto b) { return a ^ b; };
constexpr auto other_bits = [](auto a) { return ~a; };

template <auto Make, std::size_t Inputs>
constexpr auto on_bits = entries_for<Make, Inputs, U8, Via(S8, U8), U16, Via(S16, U16), U32, Via(S32, U32),
                                     Via(F16, U16), Via(F32, U32), Via(BFLOAT16, U16)>();

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, logical_and_table, entries_for<both, 2, U8>());
WEFT_DEFINE_ENTRIES(MapTable, logical_or_table, entries_for<either, 2, U8>());
WEFT_DEFINE_ENTRIES(MapTable, logical_not_table, entries_for<opposite, 1, U8>());
WEFT_DEFINE_ENTRIES(MapTable, bitwise_and_table, on_bits<bits_in_both, 2>);
WEFT_DEFINE_ENTRIES(MapTable, bitwise_or_table, on_bits<bits_in_either, 2>);
WEFT_DEFINE_ENTRIES(MapTable, bitwise_xor_table, on_bits<bits_in_one, 2>);
WEFT_DEFINE_ENTRIES(MapTable, bitwise_not_table, on_bits<other_bits, 1>);

} // namespace weft::detail
