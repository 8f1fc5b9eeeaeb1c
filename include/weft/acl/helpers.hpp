#pragma once

#include <weft/acl/type_facts.hpp>

#include <cctype>

// ACL's free functions that the facade has no use for.
namespace arm_compute {

/// Value i becomes what value perm[i] was. It takes a shape, coordinates, strides or steps.
template <class Values>
    requires requires(Values& values) { values.set(0, values[0]); }
void permute(Values& values, const PermutationVector perm) {
    const Values before = values;
    for (std::size_t axis = 0; axis < perm.num_dimensions(); ++axis) {
        if constexpr (std::same_as<Values, TensorShape>) {
            values.set(axis, before[perm[axis]], false, false);
        } else {
            values.set(axis, before[perm[axis]]);
        }
    }
}

inline bool auto_init_if_empty(ITensorInfo& info, const TensorShape& shape, std::size_t channels, DataType type,
                               const QuantizationInfo& quantization = {}) {
    return auto_init_if_empty(info, TensorInfo(shape, channels, type, quantization));
}

// Each of these says whether it changed the info.

inline bool set_shape_if_empty(ITensorInfo& info, const TensorShape& shape) {
    const bool is_empty = !info.tensor_shape().is_set();
    if (is_empty) {
        info.set_tensor_shape(shape);
    }
    return is_empty;
}

/// It goes by the data type, which a format sets.
inline bool set_format_if_unknown(ITensorInfo& info, Format format) {
    const bool is_unknown = info.data_type() == DataType::UNKNOWN;
    if (is_unknown) {
        info.set_format(format);
    }
    return is_unknown;
}

inline bool set_data_type_if_unknown(ITensorInfo& info, DataType type) {
    const bool is_unknown = info.data_type() == DataType::UNKNOWN;
    if (is_unknown) {
        info.set_data_type(type);
    }
    return is_unknown;
}

inline bool set_data_layout_if_unknown(ITensorInfo& info, DataLayout layout) {
    const bool is_unknown = info.data_layout() == DataLayout::UNKNOWN;
    if (is_unknown) {
        info.set_data_layout(layout);
    }
    return is_unknown;
}

/// Only for an asymmetric type.
inline bool set_quantization_info_if_empty(ITensorInfo& info, const QuantizationInfo& quantization) {
    const bool is_empty = info.quantization_info().empty() && is_data_type_quantized_asymmetric(info.data_type());
    if (is_empty) {
        info.set_quantization_info(quantization);
    }
    return is_empty;
}

/// The position of the element with this number, counting axis 0 fastest. Throws Error if there is none.
inline Coordinates index2coords(const TensorShape& shape, weft::Index number) {
    if (number < 0 || std::cmp_greater_equal(number, shape.total_size())) {
        weft::detail::refuse("index2coords: the index is ", number, "; wanted that of an element of ", shape);
    }
    Coordinates position;
    for (std::size_t axis = 0; axis < shape.num_dimensions(); ++axis) {
        position.set(axis, number % static_cast<weft::Index>(shape[axis]));
        number /= static_cast<weft::Index>(shape[axis]);
    }
    return position;
}

inline weft::Index coords2index(const TensorShape& shape, const Coordinates& position) {
    weft::Index number = 0;
    for (std::size_t axis = position.num_dimensions(); axis-- > 0;) {
        number = number * static_cast<weft::Index>(shape[axis]) + position[axis];
    }
    return number;
}

// For a value that is not negative. They throw Error unless the divisor is above 0.

constexpr auto floor_to_multiple(std::integral auto value, std::integral auto divisor) {
    if (divisor <= 0) {
        weft::detail::refuse("the divisor is ", divisor, "; wanted one above 0");
    }
    using Common = decltype(value / divisor);
    return static_cast<Common>(value) / static_cast<Common>(divisor) * static_cast<Common>(divisor);
}

constexpr auto ceil_to_multiple(std::integral auto value, std::integral auto divisor) {
    const auto below = floor_to_multiple(value, divisor);
    return below == static_cast<decltype(below)>(value) ? below : below + static_cast<decltype(below)>(divisor);
}

// NOLINTNEXTLINE(readability-identifier-naming)
constexpr auto DIV_CEIL(std::integral auto value, std::integral auto divisor) {
    const auto above = ceil_to_multiple(value, divisor);
    return above / static_cast<decltype(above)>(divisor);
}

/// From 0 to before `count`, for a value of either sign.
template <std::integral T>
constexpr T wrap_around(T value, T count) {
    const auto rest = static_cast<T>(value - floor_to_multiple(value, count));
    return std::cmp_less(rest, 0) ? static_cast<T>(rest + count) : rest;
}

inline Coordinates& convert_negative_axis(Coordinates& axes, weft::Index rank) {
    for (std::size_t k = 0; k < axes.num_dimensions(); ++k) {
        axes[k] = wrap_around(axes[k], rank);
    }
    return axes;
}

namespace utility {

/// By default to the range of the second type.
template <class T, class Range = T>
constexpr T clamp(const T& value, const T& low = std::numeric_limits<Range>::lowest(),
                  const T& high = std::numeric_limits<Range>::max()) {
    return std::max(low, std::min(value, high));
}

inline bool endswith(const std::string& text, const std::string& suffix) { return text.ends_with(suffix); }

inline std::string tolower(std::string text) {
    for (char& letter : text) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return text;
}

} // namespace utility

inline std::string lower_string(const std::string& text) { return utility::tolower(text); }

} // namespace arm_compute
