#include <weft/core/status.hpp>
#include <weft/runtime/allocator.hpp>

#include <bit>
#include <cstdlib>

namespace weft {
namespace {

class AllocatedRegion final : public IMemoryRegion {
public:
    /// A null allocator is the heap.
    AllocatedRegion(IAllocator* allocator, std::size_t size, std::size_t alignment)
        : IMemoryRegion(size), allocator_(allocator == nullptr ? heap_ : *allocator),
          memory_(allocator_.allocate(size, alignment)) {
        if (memory_ == nullptr) {
            throw std::bad_alloc();
        }
    }
    AllocatedRegion(const AllocatedRegion&) = delete;
    AllocatedRegion& operator=(const AllocatedRegion&) = delete;
    ~AllocatedRegion() override { allocator_.free(memory_); }

    void* buffer() override { return memory_; }

private:
    Allocator heap_;
    IAllocator& allocator_;
    void* memory_;
};

} // namespace

std::unique_ptr<IMemoryRegion> IAllocator::make_region(std::size_t size, std::size_t alignment) {
    return std::make_unique<AllocatedRegion>(this, size, alignment);
}

void* Allocator::allocate(std::size_t size, std::size_t alignment) {
    if (alignment != 0 && !std::has_single_bit(alignment)) {
        detail::refuse("Allocator::allocate: the alignment is ", alignment, "; wanted a power of two, or 0");
    }
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max<std::size_t>(alignment, 64), std::max<std::size_t>(size, 1)) != 0) {
        throw std::bad_alloc();
    }
    return memory;
}

void Allocator::free(void* memory) { std::free(memory); }

std::unique_ptr<IMemoryRegion> Allocator::make_region(std::size_t size, std::size_t alignment) {
    return std::make_unique<AllocatedRegion>(nullptr, size, alignment);
}

} // namespace weft
