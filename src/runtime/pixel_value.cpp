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

bool is_real(DataType type) {
    return type == DataType::F16 || type == DataType::BFLOAT16 || type == DataType::F32 || type == DataType::F64;
}

double number_in(const PixelValue& pixel, DataType type) {
    using enum DataType;
    switch (type) {
    case S8: return pixel.get<std::int8_t>();
    case S16: return pixel.get<std::int16_t>();
    case S32: return pixel.get<std::int32_t>();
    case S64: return static_cast<double>(pixel.get<std::int64_t>());
    case BFLOAT16: return to_float(pixel.get<BFloat16>());
    case F16: return to_float(pixel.get<Float16>());
    case F32: return pixel.get<float>();
    case F64: return pixel.get<double>();
    default: return static_cast<double>(pixel.get<std::uint64_t>());
    }
}

} // namespace

PixelValue PixelValue::as_element(DataType type, std::size_t channels, const QuantizationInfo& quantization) const {
    const bool are_integers = !is_real(type_) && !is_real(type);
    if (type_ == DataType::UNKNOWN || type_ == type || get<std::uint64_t>() != number_ ||
        (are_integers && channels > 1)) {
        return *this;
    }
    const double number = number_in(*this, type_);
    if (is_real(type) || (is_real(type_) && is_data_type_quantized(type))) {
        return {number, type, quantization};
    }
    const PixelValue converted = value_of(number, type);
    if (number_in(converted, converted.type_) != number) {
        detail::refuse("value is ", number, "; wanted a whole number that ", type, " holds");
    }
    // A double lacks the last bits of these.
    return are_integers && data_size_from_type(type_) == 8 && data_size_from_type(type) == 8 ? *this : converted;
}

PixelValue::PixelValue(double number, DataType type, const QuantizationInfo& quantization)
    : PixelValue(value_of(is_data_type_quantized(type) ? code_for(number, type, quantization) : number, type)) {}

} // namespace weft
