#include "../../facade/map_entry.hpp"

#include <weft/ops/elementwise/activation.hpp>
#include <weft/ops/elementwise/custom.hpp>
#include <weft/ops/elementwise/math.hpp>
#include <weft/runtime/activation_info.hpp>

namespace weft::detail {
namespace {

using enum ActivationLayerInfo::ActivationFunction;
using Settings = const MapSettings&;

// `a` and `b` are the activation's. The kernel turns BOUNDED_RELU into LU_BOUNDED_RELU.
constexpr auto identity = [](auto x) { return cast<float>(x); };
constexpr auto linear = [](Settings settings, auto x) { return x * settings.a + settings.b; };
constexpr auto rectified = [](auto x) { return relu(x); };
constexpr auto bounded = []<class X>(Settings settings, X x) {
    return weft::clamp(x, static_cast<ElementOf<X>>(settings.b), static_cast<ElementOf<X>>(settings.a));
};
constexpr auto leaky = [](Settings settings, auto x) { return prelu(x, settings.a); };
constexpr auto soft = [](auto x) { return soft_relu(x); };
constexpr auto exponential = [](Settings settings, auto x) { return elu(x, settings.a); };
constexpr auto absolute = [](auto x) { return weft::abs(x); };
constexpr auto square = [](auto x) { return elementwise([](const auto& value) { return value * value; }, x); };
constexpr auto root = [](auto x) { return weft::sqrt(x); };
constexpr auto swish = [](auto x) { return hard_swish(x); };
constexpr auto ramp = [](Settings settings, auto x) { return hard_sigmoid(x, settings.a, settings.b); };
constexpr auto nearly_gaussian = [](auto x) { return gelu_tanh(x); };
template <Bits Choice>
constexpr auto gaussian = [](auto x) { return gelu<Choice>(x); };
template <Bits Choice>
constexpr auto gated = [](auto x) { return silu<Choice>(x); };
template <Bits Choice>
constexpr auto sigmoid = [](auto x) { return logistic<Choice>(x); };
template <Bits Choice>
constexpr auto hyperbolic = [](Settings settings, auto x) {
    // Most factors are 1, and a branch costs less than their products.
    const auto times = [](double factor, const auto& values) {
        return elementwise([factor = static_cast<float>(factor),
                            scales = factor != 1](const auto& value) { return scales ? value * factor : value; },
                           values);
    };
    return times(settings.a, weft::tanh<Choice>(times(settings.b, x)));
};

template <auto Make, Via Half = widened_f16>
constexpr auto floats(ActivationLayerInfo::ActivationFunction function) {
    return entries_for<Make, 1, Half, F32, BFLOAT16>(function);
}

/// The kernel runs an 8-bit entry once, on all 256 codes as S16, and then looks results up. So they share one loop.
template <auto Make, DataType... Types>
constexpr auto quantized(ActivationLayerInfo::ActivationFunction function) {
    const auto as = [function](DataType type) {
        MapEntry shared = real_entry<Make, Rounding::nearest_away, QSYMM16, QSYMM16>(function);
        shared.types = {type, type};
        return shared;
    };
    return std::array{as(QASYMM8), as(QASYMM8_SIGNED), as(Types)...};
}

} // namespace

WEFT_DEFINE_ENTRIES(MapTable, activation_table,
                    joined(floats<identity>(IDENTITY), floats<linear>(LINEAR), floats<rectified, F16>(RELU),
                           floats<bounded, F16>(LU_BOUNDED_RELU), floats<leaky>(LEAKY_RELU), floats<soft>(SOFT_RELU),
                           floats<exponential>(ELU), floats<absolute>(ABS), floats<square>(SQUARE), floats<root>(SQRT),
                           floats<swish>(HARD_SWISH), floats<sigmoid<Bits::fastest>>(LOGISTIC),
                           floats<hyperbolic<Bits::fastest>>(TANH), floats<gaussian<Bits::fastest>>(GELU),
                           floats<nearly_gaussian>(GELU_TANH), floats<gated<Bits::fastest>>(SILU),
                           floats<ramp>(HARD_SIGMOID), quantized<gaussian<Bits::same_everywhere>>(GELU),
                           quantized<gated<Bits::same_everywhere>>(SILU), quantized<ramp>(HARD_SIGMOID),
                           quantized<bounded>(RELU), quantized<bounded>(LU_BOUNDED_RELU), quantized<leaky>(LEAKY_RELU),
                           quantized<swish, QSYMM16>(HARD_SWISH),
                           quantized<sigmoid<Bits::same_everywhere>, QSYMM16>(LOGISTIC),
                           quantized<hyperbolic<Bits::same_everywhere>, QSYMM16>(TANH)));
// For a clamping RELU that keeps the quantisation.
WEFT_DEFINE_ENTRIES(MapTable, code_clamp_table, entries_for<bounded, 1, U8, S8>());

} // namespace weft::detail
