#include <weft/core/array.hpp>
#include <weft/runtime/tensor.hpp>

#include <bit>
#include <cstdlib>

namespace weft {

using detail::failure;
using detail::refuse;

std::uint64_t detail::Lifetime::now() {
    static constinit std::atomic<std::uint64_t> latest = 0;
    return ++latest;
}

void TensorAllocator::Release::operator()(std::uint8_t* /*first*/) const { std::free(allocation); }

TensorAllocator& TensorAllocator::operator=(TensorAllocator&& other) noexcept {
    if (this != &other) {
        info_.backing_.bytes = std::exchange(other.info_.backing_.bytes, std::nullopt);
        info_.backing_.borrowed = other.info_.backing_.borrowed;
        info_.backing_.read_only = std::exchange(other.info_.backing_.read_only, false);
        info_.backing_.was_given_strides = other.info_.backing_.was_given_strides;
        info_ = std::move(other.info_);
        alignment_ = other.alignment_;
        memory_ = std::move(other.memory_);
        owner_ = std::move(other.owner_);
        lifetime_ = std::move(other.lifetime_);
    }
    return *this;
}

void TensorAllocator::init(const ITensorInfo& info, std::size_t alignment) {
    if (alignment != 0 && !std::has_single_bit(alignment)) {
        refuse("TensorAllocator::init: the alignment is ", alignment, "; wanted a power of two, or 0");
    }
    info_ = TensorInfo(info);
    info_.backing_.was_given_strides = info.backing_.was_given_strides && !info.backing_.bytes;
    info_.resizable_ = true;
    alignment_ = alignment;
    const bool is_aligned = alignment == 0 || reinterpret_cast<std::uintptr_t>(data()) % alignment == 0;
    const bool is_awaited_by_group = lifetime_ != nullptr && lifetime_->end == 0;
    if (!is_awaited_by_group && (!info_.tensor_shape().is_set() || info_.outgrows_memory() || !is_aligned)) {
        free();
    }
}

void TensorAllocator::allocate() {
    const std::size_t bytes = info_.total_size();
    const bool is_untyped = bytes == 0 && info_.tensor_shape().total_size() > 0;
    if (is_untyped || bytes > detail::largest_array) {
        refuse("TensorAllocator::allocate: the tensor has shape ", info_.tensor_shape(), " and type ",
               info_.data_type(),
               is_untyped ? ", so no bytes; wanted a described tensor"
                          : ", whose size overflows; wanted at most 2^60 bytes");
    }
    const std::size_t alignment = std::max<std::size_t>(alignment_, 64);
    if (lifetime_ != nullptr && lifetime_->end == 0) {
        *lifetime_ = {lifetime_->start, detail::Lifetime::now(), bytes, alignment};
        info_.set_memory(bytes);
        return;
    }
    // calloc gets large blocks from the system already zeroed, which no aligned allocator does.
    std::size_t room = bytes + alignment - 1;
    void* const allocation = std::calloc(room, 1);
    if (allocation == nullptr) {
        throw std::bad_alloc();
    }
    void* first = allocation;
    memory_ = {static_cast<std::uint8_t*>(std::align(alignment, bytes, first, room)), Release{allocation}};
    owner_.reset();
    lifetime_.reset();
    info_.set_memory(bytes);
}

void TensorAllocator::free() {
    memory_.reset();
    owner_.reset();
    lifetime_.reset();
    info_.set_memory(std::nullopt);
}

Status TensorAllocator::import_memory(void* memory, std::shared_ptr<const void> owner) {
    const auto address = reinterpret_cast<std::uintptr_t>(memory);
    if (memory == nullptr && (!info_.tensor_shape().is_set() || info_.tensor_shape().total_size() > 0)) {
        return failure("import_memory: the memory is null; wanted ", info_.total_size(), " bytes");
    }
    if (alignment_ != 0 && address % alignment_ != 0) {
        return failure("import_memory: the memory is misaligned by ", address % alignment_, "; wanted a multiple of ",
                       alignment_);
    }
    if (data() != nullptr && memory_.get_deleter().allocation != nullptr &&
        address - reinterpret_cast<std::uintptr_t>(data()) <
            std::max<std::size_t>(info_.backing_.bytes.value_or(0), 1)) {
        return failure(
            "import_memory: the memory is the tensor's own, which importing would free; wanted other memory");
    }
    memory_ = {static_cast<std::uint8_t*>(memory), Release{nullptr}};
    owner_ = std::move(owner);
    lifetime_.reset();
    info_.set_memory(info_.total_size(), true);
    return {};
}

void TensorAllocator::make_read_only() {
    info_.backing_.read_only = true;
    info_.update_revision();
}

SubTensor::SubTensor(ITensor* parent, const TensorShape& shape, const Coordinates& corner, bool extend_parent)
    : parent_(parent) {
    if (parent == nullptr) {
        throw Error("SubTensor: the parent is null; wanted a tensor");
    }
    ITensorInfo& outer = *parent->info();
    if (!outer.make_room(shape, corner, extend_parent)) {
        refuse("SubTensor: the box has shape ", shape, " at ", corner, "; wanted one inside the parent's ",
               outer.tensor_shape());
    }
    info_.whole_ = outer.whole_ == nullptr ? &outer : outer.whole_;
    info_.shape_ = shape;
    info_.extends_parent_ = extend_parent;
    info_.set_valid_region({{}, shape});
    for (std::size_t axis = 0; axis < MAX_DIMS; ++axis) {
        info_.corner_.set(axis, outer.corner_[axis] + corner[axis]);
    }
}

} // namespace weft
