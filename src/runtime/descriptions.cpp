#include <weft/runtime/tensor_info.hpp>

namespace weft {
namespace {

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

std::size_t get_data_layout_dimension_index(DataLayout layout, DataLayoutDimension dimension) {
    if (layout == DataLayout::UNKNOWN) {
        throw Error("get_data_layout_dimension_index: the layout is UNKNOWN; wanted NCHW or NHWC");
    }
    const bool is_planar = layout == DataLayout::NCHW;
    switch (dimension) {
    case DataLayoutDimension::WIDTH: return is_planar ? 0 : 1;
    case DataLayoutDimension::HEIGHT: return is_planar ? 1 : 2;
    case DataLayoutDimension::CHANNEL: return is_planar ? 2 : 0;
    case DataLayoutDimension::BATCHES: break;
    }
    return 3;
}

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

} // namespace weft
