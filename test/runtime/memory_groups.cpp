#include "../support/tensors.hpp"

#include <thread>

using namespace test;
using namespace weft;

namespace {

std::shared_ptr<MemoryManagerOnDemand> new_manager() {
    return std::make_shared<MemoryManagerOnDemand>(std::make_shared<BlobLifetimeManager>(),
                                                   std::make_shared<PoolManager>());
}

Tensor bytes(std::size_t count) { return described_as(TensorInfo(TensorShape(count), 1, DataType::U8)); }

bool says(const char* words, const std::function<void()>& body) {
    return error_from(body).find(words) != std::string::npos;
}

struct CountingAllocator : IAllocator {
    void* allocate(std::size_t size, std::size_t alignment) override {
        taken += size;
        return heap.allocate(size, alignment);
    }
    void free(void* memory) override {
        ++freed;
        heap.free(memory);
    }

    Allocator heap;
    std::size_t taken = 0;
    int freed = 0;
};

} // namespace

TEST_CASE("a chain of managed tensors takes the memory of two") {
    CountingAllocator allocator;
    const auto manager = new_manager();
    MemoryGroup group(manager);
    std::array<Tensor, 9> chain;
    for (std::size_t k = 0; k < chain.size(); ++k) {
        chain[k] = bytes(1024);
        group.manage(&chain[k]);
        if (k > 0) {
            chain[k - 1].allocator()->allocate();
        }
    }
    CHECK(says("has not ended", [&] { manager->populate(allocator, 1); }));
    chain.back().allocator()->allocate();
    CHECK(says("wanted populate()", [&] { group.acquire(); }));
    manager->populate(allocator, 1);
    CHECK(allocator.taken == 2048);
    CHECK(chain[0].buffer() == nullptr);
    {
        const MemoryGroupResourceScope scope(group);
        CHECK(chain[0].buffer() == chain[2].buffer());
        CHECK(chain[0].buffer() != chain[1].buffer());
        CHECK(says("holds a pool", [&] { manager->clear(); }));
    }
    CHECK(chain[0].buffer() == nullptr);
    CHECK(says("clear() before a second call", [&] { manager->populate(allocator, 1); }));
    manager->clear();
    CHECK(allocator.freed == 1);
}

TEST_CASE("tensors whose lifetimes overlap share no byte") {
    for_seeds(200, [](Random& random) {
        const auto manager = new_manager();
        MemoryGroup group(manager);
        std::array<Tensor, 12> tensors;
        std::vector<std::size_t> alive;
        std::vector<std::pair<std::size_t, std::size_t>> overlaps;
        for (std::size_t next = 0; next < tensors.size() || !alive.empty();) {
            if (next < tensors.size() && (alive.empty() || random.one_in(2))) {
                tensors[next] = bytes(static_cast<std::size_t>(random.between(1, 5000)));
                group.manage(&tensors[next]);
                for (const std::size_t other : alive) {
                    overlaps.emplace_back(other, next);
                }
                alive.push_back(next++);
            } else {
                const std::size_t ending = random.pick(alive);
                tensors[ending].allocator()->allocate();
                std::erase(alive, ending);
            }
        }
        Allocator allocator;
        manager->populate(allocator, 1);
        const MemoryGroupResourceScope scope(group);
        const auto end_of = [&](std::size_t k) { return tensors[k].buffer() + tensors[k].info()->total_size(); };
        for (const auto& [a, b] : overlaps) {
            REQUIRE((end_of(a) <= tensors[b].buffer() || end_of(b) <= tensors[a].buffer()));
        }
        for (std::size_t k = 0; k < tensors.size(); ++k) {
            std::fill(tensors[k].buffer(), end_of(k), 0);
        }
    });
}

TEST_CASE("groups take turns with a pool, and one that would wait for ever throws") {
    const auto manager = new_manager();
    std::array<MemoryGroup, 2> groups{MemoryGroup(manager), MemoryGroup(manager)};
    std::array tensors{bytes(100), bytes(3000)};
    for (std::size_t k = 0; k < 2; ++k) {
        groups[k].manage(&tensors[k]);
        tensors[k].allocator()->allocate();
    }
    Allocator allocator;
    manager->populate(allocator, 1);
    groups[0].acquire();
    CHECK(says("none that this thread does not hold", [&] { groups[1].acquire(); }));
    *tensors[0].buffer() = 0;
    groups[0].release();

    const auto count = [&](std::size_t k) {
        for (int turn = 0; turn < 100; ++turn) {
            const MemoryGroupResourceScope scope(groups[k]);
            ++*tensors[k].buffer();
        }
    };
    std::thread other(count, 1);
    count(0);
    other.join();
    const MemoryGroupResourceScope scope(groups[0]);
    CHECK(*tensors[0].buffer() == 200);
}

TEST_CASE("a function runs on managed tensors only while they are acquired") {
    const auto manager = new_manager();
    MemoryGroup group(manager);
    const Tensor input = tensor_filled<float>(4, 3);
    Tensor middle;
    Tensor output = tensor_filled<float>(4, 0);
    Function<SoftmaxKernel> first(manager);
    Function<L2NormalizeKernel> second(manager);
    group.manage(&middle);
    first.configure(&input, &middle);
    second.configure(&middle, &output, 0);
    middle.allocator()->allocate();
    Allocator allocator;
    manager->populate(allocator, 2);
    CHECK(says("output", [&] { first.run(); }));
    MemoryGroup moved = std::move(group);
    moved.acquire();
    first.run();
    second.run();
    CHECK(values_of<float>(output) == std::vector<float>(4, 0.5F));
}

TEST_CASE("without a manager each tensor gets its own memory") {
    MemoryGroup group;
    Tensor tensor = bytes(8);
    group.manage(&tensor);
    tensor.allocator()->allocate();
    CHECK(tensor.buffer() != nullptr);
    CHECK(says("has memory", [&] { MemoryGroup(new_manager()).manage(&tensor); }));
    CHECK(says("is null", [] { MemoryManagerOnDemand(nullptr, nullptr).clear(); }));
}
