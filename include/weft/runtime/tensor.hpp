#pragma once

#include <weft/runtime/tensor_info.hpp>

#include <iosfwd>

namespace weft {

/// A description and a buffer. Implement it to run kernels on memory of your own.
class ITensor {
public:
    virtual ~ITensor() = default;

    virtual ITensorInfo* info() const = 0;
    virtual ITensorInfo* info() { return std::as_const(*this).info(); }
    /// The start of the storage, which need not be the first element. Null while there is none.
    virtual std::uint8_t* buffer() const = 0;

    /// Unchecked.
    std::uint8_t* ptr_to_element(const Coordinates& position) const {
        return buffer() + info()->offset_element_in_bytes(position);
    }

    /// Copies every element of `source` to the same coordinates here. Throws Error unless the elements have the same
    /// size and `source` fits. A source of the same shape passes its valid region on.
    void copy_from(const ITensor& source);

    /// Writes the values, one row to a line, with an empty line after each plane.
    void print(std::ostream& stream) const;
    /// As ACL's IOFormatInfo says.
    void print(std::ostream& stream, const auto& format) const { format.print(stream, *this); }

    /// False once a layer has packed these constant weights, and no longer needs them.
    bool is_used() const { return !__atomic_load_n(&is_unused_, __ATOMIC_RELAXED); }
    void mark_as_unused() const { __atomic_store_n(&is_unused_, true, __ATOMIC_RELAXED); }

protected:
    ITensor() = default;
    ITensor(const ITensor&) = default;
    ITensor(ITensor&&) = default;
    ITensor& operator=(const ITensor&) = default;
    ITensor& operator=(ITensor&&) = default;

private:
    /// Layers on several threads may share weights. A std::atomic would keep a tensor from being copied.
    mutable bool is_unused_ = false;
};

using IImage = ITensor;

namespace detail {

/// What a MemoryGroup and one of its tensors share, so that either may move or end first.
struct Lifetime {
    /// Each call gives a later time.
    static std::uint64_t now();

    std::uint64_t start = now();
    /// 0 until `allocate`.
    std::uint64_t end = 0;
    std::size_t bytes = 0;
    std::size_t alignment = 0;
    /// While the group is acquired.
    std::uint8_t* memory = nullptr;
};

} // namespace detail

/// A Tensor's description and memory.
class TensorAllocator {
public:
    TensorAllocator() = default;
    TensorAllocator(TensorAllocator&& other) noexcept { *this = std::move(other); }
    TensorAllocator& operator=(TensorAllocator&& other) noexcept;
    ~TensorAllocator() = default;

    /// Describes the tensor afresh, reserving nothing, and unfreezes the info. Memory that it has stays if `info` has a
    /// shape and the memory is large and aligned enough. `alignment` is a power of two, or 0 for the default: 64 bytes
    /// when allocating, and none when importing.
    void init(const ITensorInfo& info, std::size_t alignment = 0);

    /// Gives the tensor zeroed memory and freezes its info. Throws Error for elements that have no type, or too
    /// many bytes. For a tensor that a MemoryGroup manages, it ends its lifetime instead of giving it memory.
    void allocate();
    /// Lets go of the memory, or of its MemoryGroup, and unfreezes the info.
    void free();
    /// Borrows info().total_size() bytes, without copying, and freezes the info. The tensor holds `owner` for as long
    /// as it has the memory. A shape with no elements takes null.
    Status import_memory(void* memory, std::shared_ptr<const void> owner = {});
    /// Until the tensor has other memory, it is refused as a kernel's output and as a writable view.
    void make_read_only();

    TensorInfo& info() { return info_; }
    const TensorInfo& info() const { return info_; }
    std::uint8_t* data() const { return lifetime_ == nullptr ? memory_.get() : lifetime_->memory; }
    std::size_t alignment() const { return alignment_; }
    /// Whether its memory comes from a MemoryGroup.
    bool is_managed() const { return lifetime_ != nullptr; }

private:
    friend class MemoryGroup;

    struct Release {
        /// Null for borrowed memory.
        void* allocation;
        void operator()(std::uint8_t* /*first*/) const;
    };

    TensorInfo info_;
    std::size_t alignment_ = 0;
    std::unique_ptr<std::uint8_t, Release> memory_{nullptr, Release{nullptr}};
    std::shared_ptr<const void> owner_;
    std::shared_ptr<detail::Lifetime> lifetime_;
};

/// A tensor that owns or borrows its memory. It moves and does not copy. Kernels hold its address.
class Tensor : public ITensor {
public:
    TensorAllocator* allocator() { return &allocator_; }

    ITensorInfo* info() const override { return &allocator_.info(); }
    ITensorInfo* info() override { return &allocator_.info(); }
    std::uint8_t* buffer() const override { return allocator_.data(); }

private:
    mutable TensorAllocator allocator_;
};

using Image = Tensor;

/// A box inside another tensor, with its buffer, strides and type. The parent must outlive it and stay where it is.
class SubTensor : public ITensor {
public:
    SubTensor() = default;
    /// Throws Error unless the box fits, or `extend_parent` lets a parent that has no memory yet grow to hold it.
    SubTensor(ITensor* parent, const TensorShape& shape, const Coordinates& corner, bool extend_parent = false);

    ITensor* parent() const { return parent_; }

    ITensorInfo* info() const override { return &info_; }
    ITensorInfo* info() override { return &info_; }
    std::uint8_t* buffer() const override { return parent_ == nullptr ? nullptr : parent_->buffer(); }

private:
    struct Info final : ITensorInfo {};

    ITensor* parent_ = nullptr;
    mutable Info info_;
};

} // namespace weft
