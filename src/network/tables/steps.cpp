#include "../../facade/map_entry.hpp"
#include "../network_tables.hpp"

#include <weft/engine/line/qlstm_loop.hpp>
#include <weft/ops/elementwise/bitwise.hpp>
#include <weft/ops/elementwise/extremes.hpp>
#include <weft/ops/network/normalization_steps.hpp>
#include <weft/ops/network/requantize.hpp>

namespace weft::detail {
namespace {

using Settings = const MapSettings&;

constexpr auto real_of = [](Settings settings, auto code) { return cast<float>(code) - settings.a; };
template <class To>
constexpr auto code_of =
    [](Settings settings, auto x) { return cast<To, Rounding::nearest_away>(x * settings.a + settings.b); };
constexpr auto affine = [](auto x, auto gamma, auto beta) { return x * gamma + beta; };
constexpr auto factor = [](Settings settings, auto gamma, auto variance) {
    return batch_factor(gamma, variance, static_cast<float>(settings.a));
};
constexpr auto normalized = [](auto x, auto mean, auto times, auto beta) {
    return batch_normalized(x, mean, times, beta);
};
constexpr auto response = [](Settings settings, auto x, auto squares) {
    return locally_normalized(x, squares, static_cast<float>(settings.a), static_cast<float>(settings.c),
                              static_cast<float>(settings.b));
};

/// The bounds lie within the type.
template <class To, class Codes>
constexpr auto bounded(Settings settings, const Codes& codes) {
    return weft::clamp(codes, static_cast<To>(settings.a), static_cast<To>(settings.b));
}

template <class To>
constexpr auto fixed_point = [](Settings settings, auto sums, auto bias, auto multipliers, auto shifts) {
    return bounded<To>(settings, requantize<To>(sums + bias, multipliers, shifts, settings.quantization[0].offset));
};
template <class To>
constexpr auto quantize_down = [](Settings settings, auto sums, auto bias) {
    const auto scaled = (sums + bias + settings.quantization[0].offset) * static_cast<std::int32_t>(settings.c);
    return bounded<To>(settings, cast<To>(scaled >> settings.shift));
};

} // namespace

WEFT_DEFINE_TABLE(StepTable, step_table, {row_loop_of<real_of, F32, U8>(), row_loop_of<real_of, F32, S8>()},
                  {row_loop_of<code_of<std::uint8_t>, U8, F32>(), row_loop_of<code_of<std::int8_t>, S8, F32>()},
                  row_loop_of<affine, F32, F32, F32, F32>(), row_loop_of<factor, F32, F32, F32>(),
                  row_loop_of<normalized, F32, F32, F32, F32, F32>(), row_loop_of<response, F32, F32, F32>(),
                  {row_loop_of<fixed_point<std::uint8_t>, U8, S32, S32, S32, S32>(),
                   row_loop_of<fixed_point<std::int8_t>, S8, S32, S32, S32, S32>(),
                   row_loop_of<fixed_point<std::int16_t>, S16, S32, S32, S32, S32>()},
                  {row_loop_of<quantize_down<std::uint8_t>, U8, S32, S32>(),
                   row_loop_of<quantize_down<std::int8_t>, S8, S32, S32>()},
                  normalize_qlstm_row<std::int16_t>);

} // namespace weft::detail
