#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/math.hpp>

namespace weft::detail {
namespace {

constexpr auto inverse_root = [](auto a) { return weft::rsqrt(a); };
constexpr auto exponential = [](auto a) { return weft::exp(a); };
constexpr auto error = [](auto a) { return weft::erf(a); };
constexpr auto logarithm = [](auto a) { return weft::log(a); };
constexpr auto binary_logarithm = [](auto a) { return weft::log2(a); };
constexpr auto decimal_logarithm = [](auto a) { return weft::log10(a); };
constexpr auto power = [](auto a, auto b) { return weft::pow(a, b); };

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, rsqrt_table, entries_for<inverse_root, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, exp_table, entries_for<exponential, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, erf_table, entries_for<error, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, log_table, entries_for<logarithm, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, log2_table, entries_for<binary_logarithm, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, log10_table, entries_for<decimal_logarithm, 1, widened_f16, F32, BFLOAT16>());
WEFT_DEFINE_ENTRIES(MapTable, power_table, entries_for<power, 2, widened_f16, F32, BFLOAT16>());

} // namespace weft::detail
