#include "refusals.hpp"

#include <weft/core/half.hpp>
#include <weft/runtime/pixel_value.hpp>

#include <cmath>

namespace weft {
namespace {

template <class T>
T nearest(double number) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::same_as<T, Float16>) {
        return to_float16(static_cast<float>(number));
    } else if constexpr (std::same_as<T, BFloat16>) {
        return to_bfloat16(static_cast<float>(number));
    } else if constexpr (std::floating_point<T>) {
        return static_cast<T>(number);
    } else if (number >= static_cast<double>(Limits::max())) {
        return Limits::max();
    } else {
        return std::isnan(number) ? T{0} : static_cast<T>(std::max(number, static_cast<double>(Limits::min())));
    }
}

double code_for(double number, DataType type, const QuantizationInfo& quantization) {
    const UniformQuantizationInfo uniform =
        detail::check_quantization("PixelValue: the quantisation", quantization, type);
    return (std::isnan(number) ? 0 : std::round(static_cast<float>(number) / uniform.scale)) +
           static_cast<double>(uniform.offset);
}

PixelValue value_of(double number, DataType type) {
    if (data_size_from_type(type) == 0) {
        detail::refuse("PixelValue: the type is UNKNOWN; wanted that of a tensor");
    }
    return detail::with_stored_type(type, [&]<class T>(T /*zero*/) { return PixelValue(nearest<T>(number)); });
}

double number_in(const PixelValue& pixel, DataType type) {
    return detail::with_stored_type(
        type, [&]<class T>(T /*zero*/) { return static_cast<double>(detail::number_of(pixel.get<T>())); });
}

} // namespace

PixelValue PixelValue::as_element(DataType type, std::size_t channels, const QuantizationInfo& quantization) const {
    using detail::is_floating;
    const bool are_integers = !is_floating(type_) && !is_floating(type);
    if (type_ == DataType::UNKNOWN || type_ == type || get<std::uint64_t>() != number_ ||
        (are_integers && channels > 1)) {
        return *this;
    }
    const double number = number_in(*this, type_);
    if (is_floating(type) || (is_floating(type_) && is_data_type_quantized(type))) {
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
