#pragma once

#include <weft/runtime/allocator.hpp>
#include <weft/runtime/tensor.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

// Memory that tensors share. A group's tensors whose lifetimes do not overlap lie in the same place of a pool, and
// groups take turns with the pools. Set all of it up on one thread; any may then acquire and release a group of its
// own.
namespace weft {
namespace detail {

/// A group's tensors, and their places in a pool.
struct PoolLayout {
    std::vector<std::shared_ptr<Lifetime>> lifetimes;
    /// As many as had been managed when the pools were made.
    std::vector<std::size_t> offsets;
};

} // namespace detail

/// Knows the groups of a manager, and so how large a pool must be.
class ILifetimeManager {
public:
    ILifetimeManager() = default;
    ILifetimeManager(const ILifetimeManager&) = delete;
    ILifetimeManager& operator=(const ILifetimeManager&) = delete;
    virtual ~ILifetimeManager() = default;

    /// Whether every managed tensor has been allocated.
    bool are_all_finalized() const;

private:
    friend class MemoryGroup;
    friend class MemoryManagerOnDemand;

    std::vector<std::weak_ptr<detail::PoolLayout>> groups_;
};

/// The two lay pools out alike: as one block.
class BlobLifetimeManager : public ILifetimeManager {};
class OffsetLifetimeManager : public ILifetimeManager {};

/// Lends each pool to one group at a time.
class IPoolManager {
public:
    IPoolManager() = default;
    IPoolManager(const IPoolManager&) = delete;
    IPoolManager& operator=(const IPoolManager&) = delete;
    virtual ~IPoolManager() = default;

    std::size_t num_pools() const;
    /// Throws Error while a group holds one.
    void clear_pools();

private:
    friend class MemoryGroup;
    friend class MemoryManagerOnDemand;

    struct Pool {
        std::unique_ptr<IMemoryRegion> region;
        /// No thread's while it is free.
        std::thread::id holder;
    };

    IMemoryRegion& lock_pool();
    void unlock_pool(const IMemoryRegion& region);

    mutable std::mutex mutex_;
    std::condition_variable has_free_pool_;
    std::vector<Pool> pools_;
};

class PoolManager : public IPoolManager {};

class IMemoryManager {
public:
    IMemoryManager() = default;
    IMemoryManager(const IMemoryManager&) = delete;
    IMemoryManager& operator=(const IMemoryManager&) = delete;
    virtual ~IMemoryManager() = default;

    virtual ILifetimeManager* lifetime_manager() = 0;
    virtual IPoolManager* pool_manager() = 0;
    /// Makes a pool for each group that is to be held at one time. Throws Error for none, if there are pools already,
    /// or if a managed tensor has not been allocated.
    virtual void populate(IAllocator& allocator, std::size_t num_pools) = 0;
    /// Drops the pools. Throws Error while a group holds one.
    virtual void clear() = 0;
};

class MemoryManagerOnDemand : public IMemoryManager {
public:
    /// Throws Error for a null one.
    MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetimes, std::shared_ptr<IPoolManager> pools);

    ILifetimeManager* lifetime_manager() override { return lifetimes_.get(); }
    IPoolManager* pool_manager() override { return pools_.get(); }
    void populate(IAllocator& allocator, std::size_t num_pools) override;
    void clear() override { pools_->clear_pools(); }

private:
    std::shared_ptr<ILifetimeManager> lifetimes_;
    std::shared_ptr<IPoolManager> pools_;
};

/// Tensors that have memory only while it is acquired. Without a manager it does nothing, and each gets its own.
class MemoryGroup {
public:
    MemoryGroup(std::shared_ptr<IMemoryManager> manager = nullptr) noexcept : manager_(std::move(manager)) {}
    MemoryGroup(MemoryGroup&& other) noexcept { *this = std::move(other); }
    MemoryGroup& operator=(MemoryGroup&& other) noexcept;
    ~MemoryGroup() { release(); }

    /// Starts a tensor's lifetime, which its `allocate` ends. Throws Error for one that has memory or a group already.
    void manage(Tensor* tensor);
    /// Gives the tensors their memory, whose contents are unspecified. It waits for a free pool, but throws Error if
    /// this thread holds them all, or if they were not made after the last tensor was allocated.
    void acquire();
    void release() noexcept;

private:
    std::shared_ptr<IMemoryManager> manager_;
    std::shared_ptr<detail::PoolLayout> layout_;
    const IMemoryRegion* pool_ = nullptr;
};

using IMemoryGroup = MemoryGroup;

/// Holds a group acquired.
class MemoryGroupResourceScope {
public:
    explicit MemoryGroupResourceScope(MemoryGroup& group) : group_(group) { group_.acquire(); }
    MemoryGroupResourceScope(const MemoryGroupResourceScope&) = delete;
    MemoryGroupResourceScope& operator=(const MemoryGroupResourceScope&) = delete;
    ~MemoryGroupResourceScope() { group_.release(); }

private:
    MemoryGroup& group_;
};

} // namespace weft
