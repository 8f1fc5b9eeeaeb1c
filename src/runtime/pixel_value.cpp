#include "refusals.hpp"

#include <weft/core/half.hpp>
#include <weft/runtime/pixel_value.hpp>

#include <cmath>

namespace weft {
namespace {

template <class T>
PixelValue saturated(double number) {
    using Limits = std::numeric_limits<T>;
    if (number >= static_cast<double>(Limits::max())) {
        return Limits::max();
    }
    return std::isnan(number) ? T{0} : static_cast<T>(std::max(number, static_cast<double>(Limits::min())));
}

double code_for(double number, DataType type, const QuantizationInfo& quantization) {
    const UniformQuantizationInfo uniform =
        detail::check_quantization("PixelValue: the quantisation", TensorInfo({1}, 1, type, quantization));
    return (std::isnan(number) ? 0 : std::round(static_cast<float>(number) / uniform.scale)) +
           static_cast<double>(uniform.offset);
}

PixelValue value_of(double number, DataType type) {
    using enum DataType;
    switch (type) {
    case U8:
    case QASYMM8: return saturated<std::uint8_t>(number);
    case S8:
    case QS8:
    case QASYMM8_SIGNED:
    case QSYMM8:
    case QSYMM8_PER_CHANNEL: return saturated<std::int8_t>(number);
    case U16:
    case QASYMM16: return saturated<std::uint16_t>(number);
    case S16:
    case QS16:
    case QSYMM16: return saturated<std::int16_t>(number);
    case U32: return saturated<std::uint32_t>(number);
    case S32: return saturated<std::int32_t>(number);
    case U64:
    case SIZET: return saturated<std::uint64_t>(number);
    case S64: return saturated<std::int64_t>(number);
    case BFLOAT16: return to_bfloat16(static_cast<float>(number));
    case F16: return to_float16(static_cast<float>(number));
    case F32: return static_cast<float>(number);
    case F64: return number;
    case UNKNOWN: break;
    }
    detail::refuse("PixelValue: the type is UNKNOWN; wanted that of a tensor");
}

} // namespace

PixelValue::PixelValue(double number, DataType type, const QuantizationInfo& quantization)
    : PixelValue(value_of(is_data_type_quantized(type) ? code_for(number, type, quantization) : number, type)) {}

} // namespace weft
