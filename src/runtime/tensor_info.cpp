#include <weft/runtime/tensor_info.hpp>

#include <atomic>

namespace weft {
namespace {

using detail::failure;
using detail::saturating_index;
using detail::saturating_product;
using detail::saturating_sum;

struct Pixel {
    std::size_t channels;
    DataType type;
};

Pixel pixel_of(Format format) {
    switch (format) {
    case Format::UNKNOWN: return {0, DataType::UNKNOWN};
    case Format::U8: return {1, DataType::U8};
    case Format::S16: return {1, DataType::S16};
    case Format::U16: return {1, DataType::U16};
    case Format::S32: return {1, DataType::S32};
    case Format::U32: return {1, DataType::U32};
    case Format::BFLOAT16: return {1, DataType::BFLOAT16};
    case Format::F16: return {1, DataType::F16};
    case Format::F32: return {1, DataType::F32};
    case Format::UV88:
    case Format::YUYV422:
    case Format::UYVY422: return {2, DataType::U8};
    case Format::RGB888: return {3, DataType::U8};
    case Format::RGBA8888: return {4, DataType::U8};
    default: throw Error("TensorInfo: the format has several planes; wanted one that a single tensor holds");
    }
}

Index bytes_per_element(std::size_t channels, DataType type) {
    return saturating_product(saturating_index(channels), saturating_index(data_size_from_type(type)));
}

} // namespace

void ITensorInfo::require_room(std::size_t bytes) const {
    if (backing_.has_memory && bytes > total_size_) {
        failure("TensorInfo: the new description needs ", bytes, " bytes; wanted at most the ", total_size_,
                " that the tensor has, or free() first")
            .throw_if_error();
    }
}

void ITensorInfo::set_has_memory(bool has_memory) {
    backing_.has_memory = has_memory;
    resizable_ = !has_memory;
}

bool ITensorInfo::is_inside_parent() const {
    for (std::size_t axis = 0; whole_ != nullptr && axis < MAX_DIMS; ++axis) {
        if (static_cast<std::size_t>(corner_[axis]) + shape_[axis] > whole_->shape_[axis]) {
            return false;
        }
    }
    return true;
}

std::size_t ITensorInfo::element_size() const {
    return static_cast<std::size_t>(bytes_per_element(num_channels(), data_type()));
}

std::size_t ITensorInfo::offset_first_element_in_bytes() const {
    return static_cast<std::size_t>(offset_element_in_bytes({}));
}

Index ITensorInfo::offset_element_in_bytes(const Coordinates& position) const {
    // Unsigned arithmetic wraps to the right value for the negative coordinates of padding.
    std::size_t offset = storage().offset_;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        offset += static_cast<std::size_t>(corner_[axis] + position[axis]) * strides_in_bytes()[axis];
    }
    return static_cast<Index>(offset);
}

void ITensorInfo::mark_changed() {
    static std::atomic<std::uint64_t> latest = 0;
    revision_ = whole_ == nullptr ? ++latest : 0;
}

void ITensorInfo::lay_out(const TensorShape& shape, std::size_t channels, DataType type, const PaddingSize& padding) {
    if (whole_ != nullptr) {
        throw Error("SubTensor: its shape and type cannot change; wanted a new SubTensor instead");
    }
    const std::array<Index, MAX_DIMS> before{padding.left, padding.top};
    const std::array<Index, MAX_DIMS> after{padding.right, padding.bottom};
    const std::size_t rank = std::max<std::size_t>(shape.num_dimensions(), padding.empty() ? 0 : 2);
    Strides strides;
    Index bytes = shape.total_size() == 0 ? 0 : bytes_per_element(channels, type);
    Index offset = 0;
    for (std::size_t axis = 0; axis < rank; ++axis) {
        strides.set(axis, static_cast<std::size_t>(bytes));
        offset = saturating_sum(offset, saturating_product(bytes, before[axis]));
        bytes = saturating_product(bytes, saturating_sum(saturating_index(shape[axis]), before[axis] + after[axis]));
    }
    require_room(static_cast<std::size_t>(bytes));

    if (channels != channels_ || type != type_) {
        format_ = Format::UNKNOWN;
    }
    if (shape != shape_) {
        valid_region_ = {{}, shape};
    }
    shape_ = shape;
    channels_ = channels;
    type_ = type;
    padding_ = padding;
    strides_ = strides;
    offset_ = static_cast<std::size_t>(offset);
    total_size_ = backing_.has_memory ? total_size_ : static_cast<std::size_t>(bytes);
    mark_changed();
}

ITensorInfo& ITensorInfo::set_tensor_shape(const TensorShape& shape) {
    if (shape != shape_) {
        lay_out(shape, channels_, type_, padding_);
    }
    return *this;
}

ITensorInfo& ITensorInfo::set_data_type(DataType type) {
    if (type != data_type()) {
        lay_out(shape_, std::max<std::size_t>(channels_, 1), type, padding_);
    }
    return *this;
}

ITensorInfo& ITensorInfo::set_num_channels(std::size_t channels) {
    if (channels != num_channels()) {
        lay_out(shape_, channels, type_, padding_);
    }
    return *this;
}

ITensorInfo& ITensorInfo::set_format(Format format) {
    const Pixel pixel = pixel_of(format);
    if (format != Format::UNKNOWN && (pixel.channels != num_channels() || pixel.type != data_type())) {
        lay_out(shape_, pixel.channels, pixel.type, padding_);
    }
    format_ = format;
    return *this;
}

ITensorInfo& ITensorInfo::set_data_layout(DataLayout layout) {
    storage().layout_ = layout;
    return *this;
}

ITensorInfo& ITensorInfo::set_quantization_info(const QuantizationInfo& quantization) {
    storage().quantization_ = quantization;
    storage().mark_changed();
    return *this;
}

ITensorInfo& ITensorInfo::set_is_resizable(bool resizable) {
    storage().resizable_ = resizable;
    return *this;
}

ITensorInfo& ITensorInfo::set_valid_region(const ValidRegion& region) {
    valid_region_ = region;
    return *this;
}

bool ITensorInfo::extend_padding(const PaddingSize& padding) {
    if (whole_ != nullptr) {
        return whole_->extend_padding(padding);
    }
    if (!resizable_) {
        throw Error("extend_padding: the tensor has memory; wanted one that is not yet allocated or imported");
    }
    const PaddingSize grown(std::max(padding.top, padding_.top), std::max(padding.right, padding_.right),
                            std::max(padding.bottom, padding_.bottom), std::max(padding.left, padding_.left));
    if (grown == padding_) {
        return false;
    }
    lay_out(shape_, channels_, type_, grown);
    return true;
}

std::unique_ptr<ITensorInfo> ITensorInfo::clone() const { return std::make_unique<TensorInfo>(*this); }

TensorInfo::TensorInfo(const ITensorInfo& other) : ITensorInfo(other.storage()) {
    if (other.whole_ != nullptr) {
        shape_ = other.shape_;
        valid_region_ = other.valid_region_;
        offset_ = other.offset_first_element_in_bytes();
        mark_changed();
    }
}

TensorInfo::TensorInfo(const TensorShape& shape, std::size_t channels, DataType type,
                       const QuantizationInfo& quantization) {
    quantization_ = quantization;
    init(shape, channels, type);
}

TensorInfo::TensorInfo(const TensorShape& shape, std::size_t channels, DataType type, DataLayout layout) {
    layout_ = layout;
    init(shape, channels, type);
}

void TensorInfo::init(const TensorShape& shape, Format format) {
    const Pixel pixel = pixel_of(format);
    init(shape, pixel.channels, pixel.type);
    format_ = format;
}

void TensorInfo::init(const TensorShape& shape, std::size_t channels, DataType type) {
    lay_out(shape, channels, type, {});
}

void TensorInfo::init(const TensorShape& shape, std::size_t channels, DataType type, const Strides& strides_in_bytes,
                      std::size_t offset_first_element_in_bytes, std::size_t total_size) {
    require_room(total_size);
    init(shape, channels, type);
    strides_ = strides_in_bytes;
    offset_ = offset_first_element_in_bytes;
    total_size_ = total_size;
}

void TensorInfo::init(const TensorShape& shape, Format format, const Strides& strides_in_bytes,
                      std::size_t offset_first_element_in_bytes, std::size_t total_size) {
    const Pixel pixel = pixel_of(format);
    init(shape, pixel.channels, pixel.type, strides_in_bytes, offset_first_element_in_bytes, total_size);
    format_ = format;
}

bool auto_init_if_empty(ITensorInfo& info, const ITensorInfo& model) {
    if (info.tensor_shape().total_size() != 0) {
        return false;
    }
    info.set_data_type(model.data_type())
        .set_num_channels(model.num_channels())
        .set_format(model.format())
        .set_tensor_shape(model.tensor_shape())
        .set_quantization_info(model.quantization_info())
        .set_data_layout(model.data_layout());
    return true;
}

Window calculate_max_window(const ITensorInfo& info, const Steps& steps, bool skip_border, BorderSize border) {
    const BorderSize skipped = skip_border ? border : BorderSize();
    const std::array<Index, MAX_DIMS> before{skipped.left, skipped.top};
    const std::array<Index, MAX_DIMS> after{skipped.right, skipped.bottom};
    Window window;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Index step = saturating_index(steps[axis]);
        if (step == 0) {
            failure("calculate_max_window: the steps are ", steps, "; wanted none of 0").throw_if_error();
        }
        const Index length = std::max<Index>(saturating_index(info.dimension(axis)) - before[axis] - after[axis], 0);
        const Index rounded = saturating_product(detail::divide_rounding_up(length, step), step);
        window.set(axis, {before[axis], saturating_sum(before[axis], rounded), step});
    }
    return window;
}

} // namespace weft
