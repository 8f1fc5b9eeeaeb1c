#pragma once

#include <weft/runtime/types.hpp>

#include <atomic>
#include <memory>
#include <optional>

namespace weft {

/// A tensor's shape, type and place in its buffer. Sizes too large to address stop at INT64_MAX; kernels and
/// `allocate` refuse them. While the tensor has memory the description is frozen: a change that needs more throws.
class ITensorInfo {
public:
    virtual ~ITensorInfo() = default;

    const TensorShape& tensor_shape() const { return shape_; }
    std::size_t dimension(std::size_t axis) const { return shape_[axis]; }
    std::size_t dimension(DataLayoutDimension which) const {
        return shape_[get_data_layout_dimension_index(data_layout(), which)];
    }
    std::size_t num_dimensions() const { return shape_.num_dimensions(); }
    DataType data_type() const { return storage().type_; }
    std::size_t num_channels() const { return storage().channels_; }
    Format format() const { return storage().format_; }
    DataLayout data_layout() const { return storage().layout_; }
    const QuantizationInfo& quantization_info() const { return storage().quantization_; }
    /// A kernel sets its output's when it is configured, and again when it runs.
    const ValidRegion& valid_region() const { return valid_region_; }
    bool is_wholly_valid() const { return (revision() & partly_valid) == 0; }

    /// In bytes, all channels together.
    std::size_t element_size() const;
    const Strides& strides_in_bytes() const { return storage().strides_; }
    /// From the start of the buffer.
    std::size_t offset_first_element_in_bytes() const;
    Index offset_element_in_bytes(const Coordinates& position) const;
    /// The buffer's bytes, padding included.
    std::size_t total_size() const { return storage().total_size_; }
    PaddingSize padding() const { return storage().padding_; }
    bool has_padding() const { return !padding().empty(); }
    /// False from `allocate` or `import_memory` until `free` or `init`.
    bool is_resizable() const { return storage().resizable_; }
    /// Whether the tensor's memory must not be written. A copy of the info has no memory, so it says false.
    bool is_read_only() const { return storage().backing_.read_only; }
    /// Whether a layer may pack these weights once, and never read them again. By default it may not.
    bool are_values_constant() const { return storage().constant_; }

    /// False only for a SubTensor whose parent has since become too small for it.
    bool is_inside_parent() const;
    /// Throws Error, under `name`, if an element lies outside the parent, total_size() or the tensor's memory.
    void require_in_bounds(const char* name) const;

    /// A change by the first four lays the tensor out afresh: dense, apart from its padding. Strides that `init` was
    /// given, and those of padded, borrowed memory, stay instead, and a larger shape or element throws Error. A copy of
    /// such an info keeps them only for an element of the same size. A SubTensor's info takes a shape that fits,
    /// refuses another element, and passes layout, quantisation and resizability to its parent.
    ///
    /// All of a new shape is valid, even if it equals the old one.
    ITensorInfo& set_tensor_shape(const TensorShape& shape);
    ITensorInfo& set_data_type(DataType type);
    ITensorInfo& set_num_channels(std::size_t channels);
    /// Sets type and channels too.
    ITensorInfo& set_format(Format format);
    ITensorInfo& set_data_layout(DataLayout layout);
    ITensorInfo& set_quantization_info(const QuantizationInfo& quantization);
    ITensorInfo& set_is_resizable(bool resizable);
    ITensorInfo& set_valid_region(const ValidRegion& region);
    /// It counts for kernels that are configured afterwards.
    ITensorInfo& set_are_values_constant(bool constant) {
        storage().constant_ = constant;
        return *this;
    }

    /// Grows the padding of axes 0 and 1 to at least this, and says whether it grew. Throws once frozen, or if
    /// the strides must stay.
    bool extend_padding(const PaddingSize& padding);
    /// Extends it to what ACL takes for enough: 4 elements on each side, and 32 more on the right.
    bool auto_padding();
    /// Drops the padding. Throws as `extend_padding` does.
    ITensorInfo& reset_padding();

    std::unique_ptr<ITensorInfo> clone() const;

    /// The shape that these broadcast to, and the part of it that is valid in them all.
    template <class... Infos>
    static std::pair<TensorShape, ValidRegion> broadcast_shape_and_valid_region(const Infos&... infos) {
        const TensorShape shape = TensorShape::broadcast_shape(infos.tensor_shape()...);
        ValidRegion region({}, shape);
        (infos.narrow_to_valid(region, shape), ...);
        return {shape, region};
    }

    /// Two infos with the same revision, above 1, describe the same elements in the same places, with the same valid
    /// region. That lets a kernel check its tensors on every run at almost no cost.
    std::uint64_t revision() const { return revision_.value.load(std::memory_order_relaxed); }

protected:
    ITensorInfo() = default;
    ITensorInfo(const ITensorInfo&) = default;
    ITensorInfo(ITensorInfo&&) = default;
    ITensorInfo& operator=(const ITensorInfo&) = default;
    ITensorInfo& operator=(ITensorInfo&&) = default;

private:
    friend class FacadeKernel;
    friend class TensorAllocator;
    friend class TensorInfo;
    friend class SubTensor;

    const ITensorInfo& storage() const { return whole_ == nullptr ? *this : *whole_; }
    ITensorInfo& storage() { return whole_ == nullptr ? *this : *whole_; }
    void require_room(std::size_t bytes) const;
    void set_memory(std::optional<std::size_t> bytes, bool borrowed = false);
    bool outgrows_memory() const { return backing_.bytes && total_size_ > *backing_.bytes; }
    bool must_keep_strides() const;
    void lay_out(const TensorShape& shape, std::size_t channels, DataType type, const PaddingSize& padding);
    void set_element(std::size_t channels, DataType type);
    /// Whether a box lies inside, having grown to hold it if it may.
    bool make_room(const TensorShape& shape, const Coordinates& corner, bool may_grow);
    bool set_padding(const char* caller, const PaddingSize& padding);
    void narrow_to_valid(ValidRegion& region, const TensorShape& broadcast) const;
    void mark_changed();
    void update_revision();

    /// What holds for this very object, and not for a copy of it.
    struct Backing {
        Backing() = default;
        Backing(const Backing& /*original*/) noexcept {}
        // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
        Backing& operator=(const Backing& /*original*/) noexcept { return *this; }

        /// Of the tensor's memory, if it has any.
        std::optional<std::size_t> bytes;
        bool borrowed = false;
        bool read_only = false;
        bool was_given_strides = false;
    };

    /// Atomic, since one part of a run may set the valid region while the others check the tensor.
    struct Revision {
        Revision() = default;
        Revision(const Revision& other) noexcept : value(other.value.load(std::memory_order_relaxed)) {}
        // NOLINTNEXTLINE(bugprone-unhandled-self-assignment)
        Revision& operator=(const Revision& other) noexcept {
            value.store(other.value.load(std::memory_order_relaxed), std::memory_order_relaxed);
            return *this;
        }

        std::atomic<std::uint64_t> value = 0;
    };

    /// A bit of the revision.
    static constexpr std::uint64_t partly_valid = 1;

    Revision revision_;
    /// New for each change but one of the valid region.
    std::uint64_t edition_ = 0;
    Backing backing_;
    TensorShape shape_;
    DataType type_ = DataType::UNKNOWN;
    std::size_t channels_ = 0;
    Format format_ = Format::UNKNOWN;
    DataLayout layout_ = DataLayout::NCHW;
    QuantizationInfo quantization_;
    ValidRegion valid_region_;
    Strides strides_;
    std::size_t offset_ = 0;
    std::size_t total_size_ = 0;
    PaddingSize padding_;
    /// Whether the strides or the offset are other than `lay_out` gives.
    bool has_custom_strides_ = false;
    bool resizable_ = true;
    bool constant_ = false;
    /// For a SubTensor: the outermost parent, whose layout it follows, and its own place there.
    ITensorInfo* whole_ = nullptr;
    Coordinates corner_;
    bool extends_parent_ = false;
};

namespace detail {

/// ACL's HOGInfo.
template <class Hog>
concept ImageDescriber = requires(const Hog& hog) { hog.describe_image(0, 0); };

} // namespace detail

/// A description that stands alone. It is dense unless `init` is given strides; a format of several planes throws
/// Error.
class TensorInfo final : public ITensorInfo {
public:
    /// No shape yet: as an output, `configure` fills it in.
    TensorInfo() = default;
    TensorInfo(const TensorInfo&) = default;
    TensorInfo(TensorInfo&&) = default;
    /// Assigning to a tensor's info leaves its memory as it is. If that is too small, runs refuse the tensor.
    TensorInfo& operator=(TensorInfo other) noexcept;
    ~TensorInfo() override = default;
    /// A copy that stands alone, also of a SubTensor's info.
    TensorInfo(const ITensorInfo& other);
    explicit TensorInfo(Format format) { init(TensorShape(), format); }
    TensorInfo(std::size_t channels, DataType type) { init(TensorShape(), channels, type); }
    TensorInfo(const TensorShape& shape, Format format) { init(shape, format); }
    TensorInfo(std::size_t width, std::size_t height, Format format) { init(TensorShape(width, height), format); }
    TensorInfo(const TensorShape& shape, std::size_t channels, DataType type,
               const QuantizationInfo& quantization = {});
    TensorInfo(const TensorShape& shape, std::size_t channels, DataType type, DataLayout layout);

    /// The descriptor of an image of that size.
    template <detail::ImageDescriber Hog>
    TensorInfo(const Hog& hog, std::size_t width, std::size_t height) : TensorInfo(hog.describe_image(width, height)) {}

    void init(Format format) { init(TensorShape(), format); }
    void init(std::size_t channels, DataType type) { init(TensorShape(), channels, type); }
    void init(const TensorShape& shape, Format format);
    void init(const TensorShape& shape, std::size_t channels, DataType type);
    /// For memory laid out by someone else. Kernels refuse a description that reaches past `total_size`.
    void init(const TensorShape& shape, std::size_t channels, DataType type, const Strides& strides_in_bytes,
              std::size_t offset_first_element_in_bytes, std::size_t total_size);
    void init(const TensorShape& shape, Format format, const Strides& strides_in_bytes,
              std::size_t offset_first_element_in_bytes, std::size_t total_size);
    /// `init`, then `auto_padding`. They return total_size().
    std::size_t init_auto_padding(const TensorShape& shape, Format format);
    std::size_t init_auto_padding(const TensorShape& shape, std::size_t channels, DataType type);

    template <detail::ImageDescriber Hog>
    void init(const Hog& hog, std::size_t width, std::size_t height) {
        const TensorInfo blocks(hog, width, height);
        init(blocks.tensor_shape(), blocks.num_channels(), blocks.data_type());
    }
    template <detail::ImageDescriber Hog>
    std::size_t init_auto_padding(const Hog& hog, std::size_t width, std::size_t height) {
        const TensorInfo blocks(hog, width, height);
        return init_auto_padding(blocks.tensor_shape(), blocks.num_channels(), blocks.data_type());
    }
};

/// For example "QASYMM8 (3,640,480) NHWC, scale 0.5, offset 128".
std::string to_string(const ITensorInfo& info);

/// Gives an info that has no shape the model's shape, element, quantisation and layout tag, and says whether it did.
bool auto_init_if_empty(ITensorInfo& info, const ITensorInfo& model);

/// The window over a tensor's valid region, less `border` if `skip_border`. Each axis is rounded up to a whole number
/// of steps.
Window calculate_max_window(const ITensorInfo& info, const Steps& steps = {}, bool skip_border = false,
                            BorderSize border = {});

namespace detail {

/// Over all of a tensor, valid or not.
Window whole_window(const ITensorInfo& info);

} // namespace detail
} // namespace weft
