#pragma once

#include <cstddef>
#include <memory>

namespace weft {

/// Bytes that last as long as this does.
class IMemoryRegion {
public:
    explicit IMemoryRegion(std::size_t size) : size_(size) {}
    IMemoryRegion(const IMemoryRegion&) = delete;
    IMemoryRegion& operator=(const IMemoryRegion&) = delete;
    virtual ~IMemoryRegion() = default;

    virtual void* buffer() = 0;
    std::size_t size() const { return size_; }

private:
    std::size_t size_;
};

/// Where a memory manager gets its pools.
class IAllocator {
public:
    virtual ~IAllocator() = default;

    /// `alignment` is a power of two, or 0 for any.
    virtual void* allocate(std::size_t size, std::size_t alignment) = 0;
    virtual void free(void* memory) = 0;
    /// By default from `allocate`, in a region that this must outlive. Throws std::bad_alloc if that gives null.
    virtual std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment);

protected:
    IAllocator() = default;
    IAllocator(const IAllocator&) = default;
    IAllocator(IAllocator&&) = default;
    IAllocator& operator=(const IAllocator&) = default;
    IAllocator& operator=(IAllocator&&) = default;
};

/// The heap. Its regions may outlive it.
class Allocator : public IAllocator {
public:
    void* allocate(std::size_t size, std::size_t alignment) override;
    void free(void* memory) override;
    std::unique_ptr<IMemoryRegion> make_region(std::size_t size, std::size_t alignment) override;
};

} // namespace weft
