#include <weft/runtime/memory_manager.hpp>

#include <map>

namespace weft {
namespace {

using detail::Lifetime;
using detail::PoolLayout;

/// One that has been destroyed, freed or given other memory no longer counts.
bool has_tensor(const std::shared_ptr<Lifetime>& lifetime) { return lifetime.use_count() > 1; }

/// Deals lifetimes out to blobs, in the order in which they start. Each takes the smallest free one that holds it, or
/// else the largest, which grows. Returns the bytes of all, and sets `offsets`.
std::size_t lay_out_pool(const PoolLayout& layout, std::size_t alignment, std::vector<std::size_t>& offsets) {
    std::vector<Index> sizes;
    std::vector<std::size_t> blob_of;
    std::multimap<Index, std::size_t> free_by_size;
    std::multimap<std::uint64_t, std::size_t> busy_until;
    for (const std::shared_ptr<Lifetime>& lifetime : layout.lifetimes) {
        for (; !busy_until.empty() && busy_until.begin()->first < lifetime->start;
             busy_until.erase(busy_until.begin())) {
            free_by_size.emplace(sizes[busy_until.begin()->second], busy_until.begin()->second);
        }
        if (free_by_size.empty()) {
            free_by_size.emplace(0, sizes.size());
            sizes.push_back(0);
        }
        const auto bytes = static_cast<Index>(has_tensor(lifetime) ? lifetime->bytes : 0);
        const auto chosen = free_by_size.lower_bound(std::min(bytes, free_by_size.rbegin()->first));
        const std::size_t blob = blob_of.emplace_back(chosen->second);
        free_by_size.erase(chosen);
        sizes[blob] = std::max(sizes[blob], detail::round_up(bytes, static_cast<Index>(alignment)));
        busy_until.emplace(lifetime->end, blob);
    }
    std::vector<Index> starts{0};
    for (const Index size : sizes) {
        starts.push_back(detail::saturating_sum(starts.back(), size));
    }
    for (const std::size_t blob : blob_of) {
        offsets.push_back(static_cast<std::size_t>(starts[blob]));
    }
    return static_cast<std::size_t>(starts.back());
}

} // namespace

bool ILifetimeManager::are_all_finalized() const {
    const auto is_open = [](const auto& lifetime) { return has_tensor(lifetime) && lifetime->end == 0; };
    return std::ranges::none_of(groups_, [&](const std::weak_ptr<PoolLayout>& group) {
        const auto layout = group.lock();
        return layout != nullptr && std::ranges::any_of(layout->lifetimes, is_open);
    });
}

std::size_t IPoolManager::num_pools() const {
    const std::scoped_lock lock(mutex_);
    return pools_.size();
}

void IPoolManager::clear_pools() {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::any_of(pools_, [](const Pool& pool) { return pool.holder != std::thread::id(); })) {
        throw Error("clear: a group holds a pool; wanted release() first");
    }
    pools_.clear();
}

IMemoryRegion& IPoolManager::lock_pool() {
    std::unique_lock lock(mutex_);
    while (true) {
        if (const auto pool = std::ranges::find(pools_, std::thread::id(), &Pool::holder); pool != pools_.end()) {
            pool->holder = std::this_thread::get_id();
            return *pool->region;
        }
        if (std::ranges::count(pools_, std::this_thread::get_id(), &Pool::holder) == std::ssize(pools_)) {
            detail::refuse("MemoryGroup::acquire: the manager has ", pools_.size(),
                           " pools, and none that this thread does not hold; wanted populate() with one for each group "
                           "that is held at one time");
        }
        has_free_pool_.wait(lock);
    }
}

void IPoolManager::unlock_pool(const IMemoryRegion& region) {
    const std::scoped_lock lock(mutex_);
    std::ranges::find(pools_, &region, [](const Pool& pool) { return pool.region.get(); })->holder = {};
    has_free_pool_.notify_all();
}

MemoryManagerOnDemand::MemoryManagerOnDemand(std::shared_ptr<ILifetimeManager> lifetimes,
                                             std::shared_ptr<IPoolManager> pools)
    : lifetimes_(std::move(lifetimes)), pools_(std::move(pools)) {
    if (lifetimes_ == nullptr || pools_ == nullptr) {
        throw Error("MemoryManagerOnDemand: a manager is null; wanted a lifetime manager and a pool manager");
    }
}

void MemoryManagerOnDemand::populate(IAllocator& allocator, std::size_t num_pools) {
    if (num_pools == 0 || pools_->num_pools() > 0) {
        detail::refuse("populate: it is asked for ", num_pools, " pools and has ", pools_->num_pools(),
                       "; wanted at least 1, and clear() before a second call");
    }
    if (!lifetimes_->are_all_finalized()) {
        throw Error("populate: a managed tensor's lifetime has not ended; wanted its allocate() first");
    }
    std::vector<std::pair<std::shared_ptr<PoolLayout>, std::vector<std::size_t>>> plans;
    std::size_t bytes = 0;
    std::size_t alignment = 64;
    for (const std::weak_ptr<PoolLayout>& group : lifetimes_->groups_) {
        if (const auto layout = group.lock()) {
            for (const std::shared_ptr<Lifetime>& lifetime : layout->lifetimes) {
                alignment = std::max(alignment, lifetime->alignment);
            }
            bytes = std::max(bytes, lay_out_pool(*layout, alignment, plans.emplace_back(layout, 0).second));
        }
    }
    std::vector<IPoolManager::Pool> pools(num_pools);
    for (IPoolManager::Pool& pool : pools) {
        pool.region = allocator.make_region(std::max(bytes, alignment), alignment);
    }
    for (auto& [layout, offsets] : plans) {
        layout->offsets = std::move(offsets);
    }
    const std::scoped_lock lock(pools_->mutex_);
    pools_->pools_ = std::move(pools);
}

MemoryGroup& MemoryGroup::operator=(MemoryGroup&& other) noexcept {
    if (this != &other) {
        release();
        manager_ = std::move(other.manager_);
        layout_ = std::move(other.layout_);
        pool_ = std::exchange(other.pool_, nullptr);
    }
    return *this;
}

void MemoryGroup::manage(Tensor* tensor) {
    if (manager_ == nullptr) {
        return;
    }
    if (tensor == nullptr || tensor->buffer() != nullptr || tensor->allocator()->is_managed()) {
        throw Error("MemoryGroup::manage: the tensor is null, has memory or is managed already; wanted one that is yet "
                    "to be allocated");
    }
    if (layout_ == nullptr) {
        const auto layout = std::make_shared<PoolLayout>();
        manager_->lifetime_manager()->groups_.push_back(layout);
        layout_ = layout;
    }
    tensor->allocator()->lifetime_ = layout_->lifetimes.emplace_back(std::make_shared<Lifetime>());
}

void MemoryGroup::acquire() {
    if (layout_ == nullptr || pool_ != nullptr) {
        return;
    }
    if (layout_->offsets.size() < layout_->lifetimes.size()) {
        throw Error("MemoryGroup::acquire: no pool was made for one of its tensors; wanted populate() after the last "
                    "allocate()");
    }
    IMemoryRegion& pool = manager_->pool_manager()->lock_pool();
    for (std::size_t k = 0; k < layout_->offsets.size(); ++k) {
        layout_->lifetimes[k]->memory = static_cast<std::uint8_t*>(pool.buffer()) + layout_->offsets[k];
    }
    pool_ = &pool;
}

void MemoryGroup::release() noexcept {
    if (pool_ != nullptr) {
        for (const std::shared_ptr<Lifetime>& lifetime : layout_->lifetimes) {
            lifetime->memory = nullptr;
        }
        manager_->pool_manager()->unlock_pool(*std::exchange(pool_, nullptr));
    }
}

} // namespace weft
