#pragma once

#include <weft/core/executor.hpp>
#include <weft/runtime/kernel.hpp>

#include <functional>

namespace weft {
namespace detail {

class ThreadPool;

inline void run_in_turn(std::size_t count, TaskRef task) {
    for (std::size_t number = 0; number < count; ++number) {
        task(number);
    }
}

} // namespace detail

/// Runs kernels on threads. To use threads of your own, implement `num_threads`, `set_num_threads` and either
/// `parallel_for` or ACL's `run_workloads`.
class IScheduler {
public:
    /// STATIC makes one part for each thread. DYNAMIC makes `threshold` parts, which threads take as they come free.
    enum class StrategyHint { STATIC, DYNAMIC };

    /// As a split dimension: cut X and Y into a grid, and call `run_nd`.
    static constexpr unsigned split_dimensions_all = std::numeric_limits<unsigned>::max();

    /// The axis to split by preference. If it is too short, another is split.
    class Hints {
    public:
        constexpr Hints(std::size_t split_dimension, StrategyHint strategy = StrategyHint::STATIC, int threshold = 0)
            : split_dimension_(split_dimension), strategy_(strategy), threshold_(threshold) {}

        constexpr std::size_t split_dimension() const { return split_dimension_; }
        constexpr StrategyHint strategy() const { return strategy_; }
        constexpr int threshold() const { return threshold_; }
        constexpr Hints& set_split_dimension(std::size_t axis) { return *this = {axis, strategy_, threshold_}; }
        constexpr Hints& set_strategy(StrategyHint strategy) {
            return *this = {split_dimension_, strategy, threshold_};
        }

    private:
        std::size_t split_dimension_;
        StrategyHint strategy_;
        int threshold_;
    };

    using Workload = std::function<void(const ThreadInfo&)>;

    IScheduler() = default;
    IScheduler(const IScheduler&) = delete;
    IScheduler& operator=(const IScheduler&) = delete;
    virtual ~IScheduler() = default;

    /// 0 restores the default.
    virtual void set_num_threads(unsigned count) = 0;
    virtual unsigned num_threads() const = 0;

    /// Calls task(0) to task(count - 1), each once, and returns when all are done. By default, through
    /// `run_workloads` if that is overridden, and else on the caller's thread. Tasks that come from weft throw nothing.
    virtual void parallel_for(std::size_t count, TaskRef task);

    /// Runs the kernel's whole window and returns when it is done. A job too small to repay a thread stays on the
    /// caller's. What a part throws reaches the caller. Calls may be concurrent or nested. Every part runs with the
    /// caller's rounding mode and flushing to zero.
    virtual void schedule(ICPPKernel* kernel, const Hints& hints);
    /// The same for a part of the window, through `run_op`. An empty pack selects `run`.
    virtual void schedule_op(ICPPKernel* kernel, const Hints& hints, const Window& window, ITensorPack& tensors);
    virtual void schedule_op(ICPPKernel* kernel, const Hints& hints, ITensorPack& tensors);

    /// Calls each once, through `run_workloads`. The tag is ignored.
    virtual void run_tagged_workloads(std::vector<Workload>& workloads, const char* /*tag*/) {
        run_workloads(workloads);
    }

    const CPUInfo& cpu_info() const { return _cpu_info; }
    CPUInfo& cpu_info() { return _cpu_info; }
    /// The default number of threads.
    static unsigned num_threads_hint() { return CPUInfo::get_cpu_num(); }

protected:
    /// Calls each once, and returns when all are done. By default through `parallel_for`, and what one throws reaches
    /// the caller.
    virtual void run_workloads(std::vector<Workload>& workloads);
    /// What `schedule_op` does unless it is overridden.
    void schedule_common(ICPPKernel* kernel, const Hints& hints, const Window& window, ITensorPack& tensors) {
        IScheduler::schedule_op(kernel, hints, window, tensors);
    }

    /// Under the name that ACL's heirs use.
    CPUInfo _cpu_info;

private:
    void split_and_run(ICPPKernel* kernel, const Hints& hints, const Window* window, ITensorPack* tensors);

    /// Set once `run_workloads` is seen not to be overridden, so that `parallel_for` need allocate none.
    std::atomic<bool> has_default_workloads_ = false;
};

/// Runs everything on the caller's thread, whatever number is asked for.
class SingleThreadScheduler final : public IScheduler {
public:
    void set_num_threads(unsigned /*count*/) override {}
    unsigned num_threads() const override { return 1; }
    void parallel_for(std::size_t count, TaskRef task) override { detail::run_in_turn(count, task); }
};

/// The caller and a persistent pool of workers; by default CPUInfo::get_cpu_num() threads, and fewer if the system
/// refuses some. A call that finds the pool in use runs on its own thread. A forked child gets new workers, and they
/// end when weft is unloaded.
class CPPScheduler final : public IScheduler {
public:
    explicit CPPScheduler(unsigned count = 0);
    /// For the process-wide scheduler, whose pool is not on the heap.
    explicit CPPScheduler(detail::ThreadPool& pool);
    ~CPPScheduler() override;

    /// The one that Scheduler::Type::CPP selects.
    static CPPScheduler& get();

    void set_num_threads(unsigned count) override;
    unsigned num_threads() const override;
    void parallel_for(std::size_t count, TaskRef task) override;

private:
    std::unique_ptr<detail::ThreadPool> own_pool_;
    detail::ThreadPool& pool_;
};

/// The process-wide scheduler, which the function classes use. It is CPP until set.
class Scheduler {
public:
    /// OMP needs the build option `openmp`, and CUSTOM a scheduler of your own.
    enum class Type { ST, CPP, OMP, CUSTOM };

    static IScheduler& get();
    static Type get_type();
    static bool is_available(Type type);
    /// Throws Error if the type is not available.
    static void set(Type type);
    /// Selects CUSTOM. It lets go of the previous custom scheduler, so keep a pointer to that while threads use it.
    static void set(std::shared_ptr<IScheduler> scheduler);
};

} // namespace weft
