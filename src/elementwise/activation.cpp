#include "map_job.hpp"

#include "../facade/byte_lookup.hpp"

#include <weft/kernels/elementwise/activation.hpp>

#include <cmath>

namespace weft {

using namespace detail;

namespace {

using Activation = ActivationLayerInfo::ActivationFunction;

/// The one quantisation that LOGISTIC's or TANH's output may have; a scale of 0 where any will do.
UniformQuantizationInfo required_quantization(Activation function, DataType type) {
    const bool logistic = function == Activation::LOGISTIC;
    if (!is_data_type_quantized(type) || (!logistic && function != Activation::TANH)) {
        return {};
    }
    if (type == DataType::QSYMM16) {
        return {1.0F / 32768, 0};
    }
    const int least = type == DataType::QASYMM8 ? 0 : -128;
    return logistic ? UniformQuantizationInfo{1.0F / 256, least} : UniformQuantizationInfo{1.0F / 128, least + 128};
}

/// Turns an entry of S16 codes into a look-up of its results for all 8-bit ones.
void tabulate(MapChoice& map, int least) {
    for (int code = least;
         const int result : results_from(static_cast<std::int16_t>(least), map.entry->loop, map.settings)) {
        map.settings.bytes[static_cast<std::uint8_t>(code++)] =
            static_cast<std::uint8_t>(std::clamp(result, least, least + 255));
    }
    map.entry = &byte_lookup();
}

/// The input code nearest to a bound, or its real value.
double nearest_input(double bound, UniformQuantizationInfo quantization, int least, bool as_code) {
    const auto offset = static_cast<float>(quantization.offset);
    const float code = std::clamp(std::round(static_cast<float>(bound) / quantization.scale) + offset,
                                  static_cast<float>(least), static_cast<float>(least + 255));
    return as_code ? code : (code - offset) * quantization.scale;
}

} // namespace

MapChoice ActivationKernel::prepare(const ITensorInfo* input, const ITensorInfo* output,
                                    const ActivationLayerInfo& activation) {
    Activation function = activation.activation();
    check_option("activation", function,
                 {"LOGISTIC", "TANH", "RELU", "BOUNDED_RELU", "LU_BOUNDED_RELU", "LEAKY_RELU", "SOFT_RELU", "ELU",
                  "ABS", "SQUARE", "SQRT", "LINEAR", "IDENTITY", "HARD_SWISH", "GELU", "GELU_TANH", "SILU",
                  "HARD_SIGMOID"});
    check_value("activation.a", activation.a(), DataType::F32);
    check_value("activation.b", activation.b(), DataType::F32);
    const DataType type = check_input("input", input).data_type();

    output = output == nullptr ? input : output;
    const bool from_zero = function == Activation::RELU || function == Activation::BOUNDED_RELU;
    const double a = function == Activation::RELU ? INFINITY : activation.a();
    function = function == Activation::BOUNDED_RELU ? Activation::LU_BOUNDED_RELU : function;
    MapChoice map = choose_map(activation_table, function, {{"input", input}}, output, "output",
                               required_quantization(function, type));
    map.settings.a = a;
    map.settings.b = from_zero ? 0 : activation.b();

    if (input->element_size() == 1) {
        const int least = type == DataType::QASYMM8 ? 0 : -128;
        const bool clamps = from_zero || function == Activation::LU_BOUNDED_RELU;
        const bool keeps_codes = clamps && map.quantized_like().quantization_info() == input->quantization_info();
        const UniformQuantizationInfo from = map.settings.quantization[1];
        if (clamps) {
            map.settings.a = nearest_input(map.settings.a, from, least, keeps_codes);
            map.settings.b = nearest_input(map.settings.b, from, least, keeps_codes);
        }
        if (keeps_codes) {
            map.entry = &code_clamp_table.active().entries[least == 0 ? 0 : 1];
        } else {
            tabulate(map, least);
        }
    }
    return map;
}

} // namespace weft
