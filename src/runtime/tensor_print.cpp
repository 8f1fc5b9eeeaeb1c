#include <weft/core/half.hpp>
#include <weft/runtime/iterator.hpp>

#include <cstring>
#include <ostream>

namespace weft {
namespace {

template <class T>
T read(const std::uint8_t* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(T));
    return value;
}

std::ostream& print_value(std::ostream& stream, DataType type, const std::uint8_t* bytes) {
    using enum DataType;
    switch (type) {
    case U8:
    case QASYMM8: return stream << +read<std::uint8_t>(bytes);
    case U16:
    case QASYMM16: return stream << read<std::uint16_t>(bytes);
    case S16:
    case QS16:
    case QSYMM16: return stream << read<std::int16_t>(bytes);
    case U32: return stream << read<std::uint32_t>(bytes);
    case S32: return stream << read<std::int32_t>(bytes);
    case U64:
    case SIZET: return stream << read<std::uint64_t>(bytes);
    case S64: return stream << read<std::int64_t>(bytes);
    case F16: return stream << to_float(read<Float16>(bytes));
    case BFLOAT16: return stream << to_float(read<BFloat16>(bytes));
    case F32: return stream << read<float>(bytes);
    case F64: return stream << read<double>(bytes);
    default: return stream << +read<std::int8_t>(bytes);
    }
}

template <class Enum>
std::string name_among(Enum value, std::initializer_list<const char*> names) {
    const auto position = static_cast<std::size_t>(value);
    return position < names.size() ? std::data(names)[position] : "UNKNOWN";
}

} // namespace

std::string to_string(Format format) {
    return name_among(format, {"UNKNOWN", "U8", "S16", "U16", "S32", "U32", "BFLOAT16", "F16", "F32", "UV88", "RGB888",
                               "RGBA8888", "YUV444", "YUYV422", "NV12", "NV21", "IYUV", "UYVY422"});
}

std::string to_string(DataLayout layout) { return name_among(layout, {"UNKNOWN", "NCHW", "NHWC"}); }

std::string to_string(const ITensorInfo& info) {
    using detail::concatenate_text;
    if (info.data_type() == DataType::UNKNOWN) {
        return concatenate_text("untyped ", info.tensor_shape());
    }
    const std::string element = info.format() == Format::UNKNOWN
                                    ? detail::element_name(info.data_type(), info.num_channels())
                                    : to_string(info.format());
    const std::string text = concatenate_text(element, " ", info.tensor_shape(), " ", info.data_layout());
    const QuantizationInfo& quantization = info.quantization_info();
    if (quantization.scale().size() == 1) {
        return concatenate_text(text, ", scale ", quantization.uniform().scale, ", offset ",
                                quantization.uniform().offset);
    }
    return quantization.empty() ? text : concatenate_text(text, ", scales ", quantization.scale());
}

void ITensor::print(std::ostream& stream) const {
    const ITensorInfo& description = *info();
    const Window window = calculate_max_window(description);
    Iterator element(this, window);
    const auto print_element = [&](const Coordinates& at) {
        for (std::size_t channel = 0; channel < description.num_channels(); ++channel) {
            stream << (at.x() > 0 || channel > 0 ? " " : "");
            print_value(stream, description.data_type(),
                        element.ptr() + channel * data_size_from_type(description.data_type()));
        }
        if (at.x() + 1 == window.x().end()) {
            stream << (at.y() + 1 == window.y().end() ? "\n\n" : "\n");
        }
    };
    execute_window_loop(window, print_element, element);
}

} // namespace weft
