#include "../support/doctest.hpp"

#include <weft/runtime.hpp>

#include <thread>

using namespace weft;

namespace {

/// As ACL 21.02's users write them.
class WorkloadScheduler : public IScheduler {
public:
    using IScheduler::schedule_op;

    void set_num_threads(unsigned /*count*/) override {}
    unsigned num_threads() const override { return 3; }
    void schedule(ICPPKernel* kernel, const Hints& hints) override {
        ITensorPack none;
        schedule_common(kernel, hints, kernel->window(), none);
    }
    void schedule_op(ICPPKernel* kernel, const Hints& hints, const Window& window, ITensorPack& tensors) override {
        schedule_common(kernel, hints, window, tensors);
    }

    std::vector<std::size_t> batches;

protected:
    void run_workloads(std::vector<Workload>& workloads) override {
        batches.push_back(workloads.size());
        std::vector<std::jthread> threads;
        threads.reserve(workloads.size());
        for (const Workload& workload : workloads) {
            threads.emplace_back(workload, ThreadInfo{0, 1, &_cpu_info});
        }
    }
};

struct PlainScheduler : IScheduler {
    void set_num_threads(unsigned /*count*/) override {}
    unsigned num_threads() const override { return 2; }
};

struct RowCounter : ICPPKernel {
    RowCounter() { configure(Window(std::array<Index, 2>{100, 9})); }
    const char* name() const override { return "RowCounter"; }
    void run(const Window& part, const ThreadInfo& /*info*/) override {
        (std::this_thread::get_id() == caller ? rows_here : rows_elsewhere) += part.num_iterations(1);
    }

    std::thread::id caller = std::this_thread::get_id();
    std::atomic<std::size_t> rows_here = 0;
    std::atomic<std::size_t> rows_elsewhere = 0;
};

} // namespace

TEST_CASE("a scheduler that overrides run_workloads gets kernels, tasks and tagged workloads") {
    WorkloadScheduler scheduler;
    RowCounter kernel;
    ITensorPack none;
    scheduler.schedule(&kernel, Window::DimY);
    scheduler.schedule_op(&kernel, Window::DimY, none);
    CHECK(kernel.rows_here == 0);
    CHECK(kernel.rows_elsewhere == 18);

    std::array<std::size_t, 5> squares{};
    scheduler.parallel_for(squares.size(), [&](std::size_t task) { squares[task] = task * task; });
    CHECK(squares == std::array<std::size_t, 5>{0, 1, 4, 9, 16});
    std::vector<IScheduler::Workload> workloads(2, [](const ThreadInfo& /*info*/) {});
    scheduler.run_tagged_workloads(workloads, "two");
    CHECK(scheduler.batches == std::vector<std::size_t>{3, 3, 5, 2});
}

TEST_CASE("every scheduler runs tagged workloads once each, and passes on what one throws") {
    PlainScheduler plain;
    SingleThreadScheduler single;
    CPPScheduler pool(3);
    for (IScheduler* scheduler : std::initializer_list<IScheduler*>{&plain, &single, &pool}) {
        std::atomic<int> total = 0;
        std::vector<IScheduler::Workload> workloads;
        scheduler->run_tagged_workloads(workloads, nullptr);
        for (int bit = 0; bit < 7; ++bit) {
            workloads.emplace_back([&, bit](const ThreadInfo& info) {
                const bool is_told = info.thread_id < info.num_threads && info.cpu_info == &scheduler->cpu_info();
                total += is_told ? 1 << bit : 0;
            });
        }
        scheduler->run_tagged_workloads(workloads, "bits");
        CHECK(total == 127);
        workloads[4] = [](const ThreadInfo& /*info*/) { throw Error("the fifth"); };
        CHECK_THROWS_WITH(scheduler->run_tagged_workloads(workloads, "bits"), "the fifth");
    }
}

TEST_CASE("a scheduler that overrides neither runs tasks in turn") {
    PlainScheduler scheduler;
    std::vector<std::size_t> order;
    for (int call = 0; call < 2; ++call) {
        scheduler.parallel_for(3, [&](std::size_t task) { order.push_back(task); });
    }
    CHECK(order == std::vector<std::size_t>{0, 1, 2, 0, 1, 2});
}

TEST_CASE("hints can be changed, and the default scheduler has a name") {
    IScheduler::Hints hints(1, IScheduler::StrategyHint::STATIC, 7);
    hints.set_split_dimension(2).set_strategy(IScheduler::StrategyHint::DYNAMIC);
    CHECK(hints.split_dimension() == 2);
    CHECK(hints.strategy() == IScheduler::StrategyHint::DYNAMIC);
    CHECK(hints.threshold() == 7);
    Scheduler::set(Scheduler::Type::CPP);
    CHECK(&CPPScheduler::get() == &Scheduler::get());
    CHECK(IScheduler::num_threads_hint() == CPUInfo::get_cpu_num());
}
