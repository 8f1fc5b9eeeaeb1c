#include "refusals.hpp"

#include <weft/runtime/tensor_info.hpp>

namespace weft {
namespace {

using detail::refuse;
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

bool is_dense(const ITensorInfo& info) {
    Index bytes = saturating_index(info.element_size());
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        if (info.dimension(axis) != 1 && saturating_index(info.strides_in_bytes()[axis]) != bytes) {
            return false;
        }
        bytes = saturating_product(bytes, saturating_index(info.dimension(axis)));
    }
    return info.offset_first_element_in_bytes() == 0;
}

/// SplitMix64's finaliser.
std::uint64_t mixed(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31U);
}

} // namespace

void ITensorInfo::require_room(std::size_t bytes) const {
    if (backing_.bytes && !resizable_ && bytes > *backing_.bytes) {
        refuse("TensorInfo: the new description needs ", bytes, " bytes; wanted at most the ", *backing_.bytes,
               " that the tensor has, or free() first");
    }
}

void ITensorInfo::set_memory(std::optional<std::size_t> bytes, bool borrowed) {
    backing_.bytes = bytes;
    backing_.borrowed = borrowed;
    backing_.read_only = false;
    resizable_ = !bytes;
    update_revision();
}

void ITensorInfo::require_in_bounds(const char* name) const {
    if (!is_inside_parent()) {
        refuse(name, " has shape ", shape_, "; wanted a SubTensor that still lies inside its parent");
    }
    if (shape_.total_size() == 0) {
        return;
    }
    if (storage().outgrows_memory()) {
        refuse(name, " is described as ", total_size(), " bytes; wanted at most the ",
               storage().backing_.bytes.value_or(0), " of its memory, or allocate() or import_memory() again");
    }
    Index end = saturating_sum(saturating_index(offset_first_element_in_bytes()), saturating_index(element_size()));
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        end = saturating_sum(
            end, saturating_product(saturating_index(strides_in_bytes()[axis]), saturating_index(shape_[axis] - 1)));
    }
    if (end > saturating_index(total_size())) {
        refuse(name, " has shape ", shape_, " and byte strides ", strides_in_bytes(), ", so it ends at byte ", end,
               "; wanted it within its total size of ", total_size());
    }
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
    return &storage() == this ? storage().offset_ : static_cast<std::size_t>(offset_element_in_bytes({}));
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
    edition_ = ++latest;
    update_revision();
}

// The valid region goes in as a digest, so that kernels which take turns at one output each find their revision again.
void ITensorInfo::update_revision() {
    bool is_whole = true;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        is_whole = is_whole && valid_region_.anchor[axis] == 0 && valid_region_.shape[axis] == shape_[axis];
    }
    std::uint64_t revision = whole_ == nullptr && !outgrows_memory() ? 2 * edition_ : 0;
    for (std::size_t axis = 0; !is_whole && revision != 0 && axis < MAX_DIMS; ++axis) {
        revision = mixed(mixed(revision) + static_cast<std::uint64_t>(valid_region_.anchor[axis]));
        revision = mixed(revision + valid_region_.shape[axis]);
    }
    // So that no run takes a read-only tensor for the writable one that it has checked.
    if (backing_.read_only && revision != 0) {
        revision ^= std::uint64_t{1} << 63U;
    }
    revision_.value.store(is_whole ? revision : revision | partly_valid, std::memory_order_relaxed);
}

bool ITensorInfo::must_keep_strides() const {
    if (has_custom_strides_) {
        return backing_.was_given_strides || backing_.bytes || !shape_.is_set();
    }
    return backing_.borrowed && !resizable_ && !padding_.empty();
}

void ITensorInfo::lay_out(const TensorShape& shape, std::size_t channels, DataType type, const PaddingSize& padding) {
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
    shape_ = shape;
    channels_ = channels;
    type_ = type;
    padding_ = padding;
    strides_ = strides;
    has_custom_strides_ = false;
    offset_ = static_cast<std::size_t>(offset);
    total_size_ = static_cast<std::size_t>(bytes);
    mark_changed();
}

void ITensorInfo::set_element(std::size_t channels, DataType type) {
    if (channels == num_channels() && type == data_type()) {
        return;
    }
    if (whole_ != nullptr) {
        throw Error("SubTensor: its type cannot change; wanted the parent's changed instead");
    }
    const Index size = bytes_per_element(channels, type);
    const Index old_size = bytes_per_element(channels_, type_);
    if (size != old_size && !must_keep_strides()) {
        lay_out(shape_, channels, type, padding_);
        return;
    }
    if (size > old_size && old_size != 0) {
        refuse("TensorInfo: the new element has ", size, " bytes; wanted at most the ", old_size,
               " that the byte strides ", strides_, " are for, or init with new strides");
    }
    channels_ = channels;
    type_ = type;
    format_ = Format::UNKNOWN;
    mark_changed();
}

bool ITensorInfo::make_room(const TensorShape& shape, const Coordinates& corner, bool may_grow) {
    TensorShape needed = shape_;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Index end = saturating_sum(std::max<Index>(corner[axis], 0), saturating_index(shape[axis]));
        if (std::cmp_greater(end, needed[axis])) {
            needed.set(axis, static_cast<std::size_t>(end));
        }
    }
    if (!shape.is_set() || std::ranges::min(corner) < 0 || (needed != shape_ && !(may_grow && is_resizable()))) {
        return false;
    }
    if (needed != shape_) {
        set_tensor_shape(needed);
    }
    return true;
}

ITensorInfo& ITensorInfo::set_tensor_shape(const TensorShape& shape) {
    const bool changes = shape != shape_;
    if (whole_ != nullptr) {
        if (!whole_->make_room(shape, corner_, extends_parent_)) {
            refuse("SubTensor: the new shape is ", shape, "; wanted one that lies inside the parent's ",
                   whole_->shape_);
        }
    } else if (changes && !must_keep_strides()) {
        lay_out(shape, channels_, type_, padding_);
    } else if (shape_.is_set() && !std::ranges::equal(shape, shape_, std::less_equal())) {
        refuse("TensorInfo: the new shape is ", shape, "; wanted one inside the ", shape_, " that the byte strides ",
               strides_, " are for, or init with new strides");
    }
    shape_ = shape;
    valid_region_ = {{}, shape_};
    changes ? mark_changed() : update_revision();
    return *this;
}

ITensorInfo& ITensorInfo::set_data_type(DataType type) {
    if (type != data_type()) {
        set_element(std::max<std::size_t>(num_channels(), 1), type);
    }
    return *this;
}

ITensorInfo& ITensorInfo::set_num_channels(std::size_t channels) {
    set_element(channels, data_type());
    return *this;
}

ITensorInfo& ITensorInfo::set_format(Format format) {
    if (const Pixel pixel = pixel_of(format); format != Format::UNKNOWN) {
        set_element(pixel.channels, pixel.type);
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
    update_revision();
    return *this;
}

bool ITensorInfo::set_padding(const char* caller, const PaddingSize& padding) {
    if (!resizable_) {
        refuse(caller, ": the tensor has memory; wanted one that is not yet allocated or imported");
    }
    if (padding == padding_) {
        return false;
    }
    if (must_keep_strides()) {
        refuse(caller, ": the tensor was given the byte strides ", strides_,
               "; wanted a dense one, or init with strides that leave the room");
    }
    lay_out(shape_, channels_, type_, padding);
    return true;
}

bool ITensorInfo::extend_padding(const PaddingSize& padding) {
    const PaddingSize& old = storage().padding_;
    return storage().set_padding("extend_padding",
                                 {std::max(padding.top, old.top), std::max(padding.right, old.right),
                                  std::max(padding.bottom, old.bottom), std::max(padding.left, old.left)});
}

bool ITensorInfo::auto_padding() {
    const unsigned rows = storage().num_dimensions() > 1 ? 4 : 0;
    return extend_padding(storage().shape_.is_set() ? PaddingSize(rows, 36, rows, 4) : PaddingSize());
}

ITensorInfo& ITensorInfo::reset_padding() {
    storage().set_padding("reset_padding", {});
    return *this;
}

void ITensorInfo::narrow_to_valid(ValidRegion& region, const TensorShape& broadcast) const {
    for (std::size_t axis = 0; axis < broadcast.num_dimensions(); ++axis) {
        const bool is_repeated = shape_[axis] == 1 && valid_region_.shape[axis] == 1;
        const Index start = std::max(region.start(axis), valid_region_.start(axis));
        const Index end = is_repeated ? region.end(axis) : std::min(region.end(axis), valid_region_.end(axis));
        region.set(axis, start, static_cast<std::size_t>(std::max<Index>(end - start, 0)));
    }
}

std::unique_ptr<ITensorInfo> ITensorInfo::clone() const { return std::make_unique<TensorInfo>(*this); }

TensorInfo::TensorInfo(const ITensorInfo& other) : ITensorInfo(other.storage()) {
    if (other.whole_ != nullptr) {
        shape_ = other.shape_;
        valid_region_ = other.valid_region_;
        offset_ = other.offset_first_element_in_bytes();
        has_custom_strides_ = !is_dense(*this);
        mark_changed();
    }
}

TensorInfo& TensorInfo::operator=(TensorInfo other) noexcept {
    ITensorInfo::operator=(std::move(other));
    update_revision();
    return *this;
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
    set_valid_region({{}, shape});
}

void TensorInfo::init(const TensorShape& shape, std::size_t channels, DataType type, const Strides& strides_in_bytes,
                      std::size_t offset_first_element_in_bytes, std::size_t total_size) {
    require_room(total_size);
    init(shape, channels, type);
    strides_ = strides_in_bytes;
    offset_ = offset_first_element_in_bytes;
    total_size_ = total_size;
    has_custom_strides_ = shape.is_set() ? !is_dense(*this) : strides_.num_dimensions() > 0;
    backing_.was_given_strides = true;
    update_revision();
}

void TensorInfo::init(const TensorShape& shape, Format format, const Strides& strides_in_bytes,
                      std::size_t offset_first_element_in_bytes, std::size_t total_size) {
    const Pixel pixel = pixel_of(format);
    init(shape, pixel.channels, pixel.type, strides_in_bytes, offset_first_element_in_bytes, total_size);
    format_ = format;
}

std::size_t TensorInfo::init_auto_padding(const TensorShape& shape, Format format) {
    init(shape, format);
    auto_padding();
    return total_size();
}

std::size_t TensorInfo::init_auto_padding(const TensorShape& shape, std::size_t channels, DataType type) {
    init(shape, channels, type);
    auto_padding();
    return total_size();
}

bool auto_init_if_empty(ITensorInfo& info, const ITensorInfo& model) {
    if (info.tensor_shape().is_set()) {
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
    const ValidRegion& valid = info.valid_region();
    Window window;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        const Index step = saturating_index(steps[axis]);
        if (step == 0) {
            refuse("calculate_max_window: the steps are ", steps, "; wanted none of 0");
        }
        const Index length = std::max<Index>(saturating_index(valid.shape[axis]) - before[axis] - after[axis], 0);
        const Index rounded = saturating_product(detail::divide_rounding_up(length, step), step);
        const Index start = valid.start(axis) + before[axis];
        window.set(axis, {start, saturating_sum(start, rounded), step});
    }
    return window;
}

Window detail::whole_window(const ITensorInfo& info) {
    Window window;
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        window.set(axis, {0, saturating_index(info.dimension(axis))});
    }
    return window;
}

} // namespace weft
