#pragma once

#include <weft/acl/types.hpp>

// What ACL's functions say of types and formats, and the names of its enumerators.
namespace weft::detail::acl {

/// `names` is in the order of the enumeration.
template <class Enum, std::size_t Count>
const std::string& name_in(const std::array<std::string, Count>& names, Enum value) {
    if (static_cast<std::size_t>(value) >= Count) {
        refuse("string_from: the value is ", static_cast<int>(value), "; wanted an enumerator");
    }
    return names[static_cast<std::size_t>(value)];
}

/// What to_string gives, in a string that lasts.
template <auto Last>
const std::string& lasting_name(decltype(Last) value) {
    static const auto names = [] {
        std::array<std::string, static_cast<std::size_t>(Last) + 1> all;
        for (int number = 0; std::string & name : all) {
            name = to_string(static_cast<decltype(Last)>(number++));
        }
        return all;
    }();
    return name_in(names, value);
}

} // namespace weft::detail::acl

namespace arm_compute {

constexpr std::size_t element_size_from_data_type(DataType type) { return data_size_from_type(type); }

constexpr bool is_data_type_float(DataType type) { return type == DataType::F16 || type == DataType::F32; }
constexpr bool is_data_type_quantized_asymmetric_signed(DataType type) { return type == DataType::QASYMM8_SIGNED; }
constexpr bool is_data_type_quantized_per_channel(DataType type) { return type == DataType::QSYMM8_PER_CHANNEL; }
constexpr bool is_data_type_quantized_asymmetric(DataType type) {
    return type == DataType::QASYMM8 || type == DataType::QASYMM8_SIGNED || type == DataType::QASYMM16;
}
constexpr bool is_data_type_quantized_symmetric(DataType type) {
    return is_data_type_quantized(type) && !is_data_type_quantized_asymmetric(type);
}

/// The lowest and the highest value or code.
inline std::tuple<PixelValue, PixelValue> get_min_max(DataType type) {
    if (type == DataType::UNKNOWN) {
        throw weft::Error("get_min_max: the type is UNKNOWN; wanted one that has values");
    }
    return weft::detail::with_stored_type(type, []<class T>(T /*zero*/) -> std::tuple<PixelValue, PixelValue> {
        if constexpr (weft::Half<T>) {
            constexpr std::uint16_t highest = std::same_as<T, weft::Float16> ? 0x7BFF : 0x7F7F;
            return {T{highest | 0x8000}, T{highest}};
        } else {
            return {std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()};
        }
    });
}

inline std::size_t num_planes_from_format(Format format) {
    return format == Format::UNKNOWN ? 0 : weft::detail::plane_count(format);
}
/// Of one element, so 0 for a format of several planes.
inline std::size_t num_channels_from_format(Format format) {
    return num_planes_from_format(format) > 1 ? 0 : TensorInfo(format).num_channels();
}
/// These two throw Error for a format of several planes.
inline DataType data_type_from_format(Format format) { return TensorInfo(format).data_type(); }
inline std::size_t pixel_size_from_format(Format format) { return TensorInfo(format).element_size(); }

inline const std::string& string_from_data_type(DataType type) {
    return weft::detail::acl::lasting_name<DataType::QS16>(type);
}
inline const std::string& string_from_format(Format format) {
    return weft::detail::acl::lasting_name<Format::UYVY422>(format);
}
inline const std::string& string_from_data_layout(DataLayout layout) {
    return weft::detail::acl::lasting_name<DataLayout::NHWC>(layout);
}

inline const std::string& string_from_activation_func(ActivationLayerInfo::ActivationFunction function) {
    static const auto names = std::to_array<std::string>({"LOGISTIC", "TANH", "RELU", "BRELU", "LU_BRELU", "LRELU",
                                                          "SRELU", "ELU", "ABS", "SQUARE", "SQRT", "LINEAR", "IDENTITY",
                                                          "HARD_SWISH", "GELU", "GELU_TANH", "SILU", "HARD_SIGMOID"});
    return weft::detail::acl::name_in(names, function);
}

inline const std::string& string_from_border_mode(BorderMode mode) {
    static const auto names = std::to_array<std::string>({"UNDEFINED", "CONSTANT", "REPLICATE", "REFLECT_101"});
    return weft::detail::acl::name_in(names, mode);
}

inline const std::string& string_from_norm_type(NormType type) {
    static const auto names = std::to_array<std::string>({"IN_MAP_1D", "IN_MAP_2D", "CROSS_MAP"});
    return weft::detail::acl::name_in(names, type);
}

inline const std::string& string_from_pooling_type(PoolingType type) {
    static const auto names = std::to_array<std::string>({"MAX", "AVG", "L2"});
    return weft::detail::acl::name_in(names, type);
}

} // namespace arm_compute
