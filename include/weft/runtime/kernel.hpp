#pragma once

#include <weft/runtime/cpu_info.hpp>
#include <weft/runtime/tensor_pack.hpp>

namespace weft {

class IScheduler;

/// Which of a job's threads is running a part. No two parts that run at once have the same `thread_id`.
struct ThreadInfo {
    int thread_id = 0;
    int num_threads = 1;
    const CPUInfo* cpu_info = nullptr;
    /// Set when a scheduler runs a kernel in one part. That may share its work out through `parallel_for`.
    IScheduler* idle_threads = nullptr;
};

/// A job whose extent is a Window.
class IKernel {
public:
    virtual ~IKernel() = default;

    /// The whole job. Empty until configured.
    const Window& window() const { return window_; }
    bool is_window_configured() const { return configured_; }

    /// Whether parts of the window may run separately, and at once.
    virtual bool is_parallelisable() const { return true; }
    /// Cutting the window below this axis repeats work, so a scheduler prefers not to.
    virtual std::size_t first_split_dimension() const { return 0; }
    /// How far from an element the kernel looks.
    virtual BorderSize border_size() const { return {}; }

    /// The fewest steps of the window that repay a thread of their own.
    std::size_t grain() const { return grain_; }

protected:
    IKernel() {
        window_.set(Window::DimX, {0, 0});
        window_.set(Window::DimY, {0, 0});
    }
    IKernel(const IKernel&) = default;
    IKernel(IKernel&&) = default;
    IKernel& operator=(const IKernel&) = default;
    IKernel& operator=(IKernel&&) = default;

    /// Nothing tells what one of a user's steps costs, so by default only tiny jobs stay on the caller's thread.
    static constexpr std::size_t default_grain = 16;

    void configure(const Window& window, std::size_t grain = default_grain) {
        window_ = window;
        grain_ = std::max<std::size_t>(grain, 1);
        is_one_part_ = window.num_iterations_total() > 0 && window.num_iterations_total() / grain_ < 2;
        configured_ = true;
    }

private:
    friend class IScheduler;

    Window window_;
    std::size_t grain_ = default_grain;
    bool configured_ = false;
    /// Spares the scheduler counting the window on every run of a small job.
    bool is_one_part_ = false;
};

/// A kernel that runs on the CPU. Override `run` if it keeps its tensors, or `run_op` if it takes them in a pack; the
/// other throws Error. A window passed in is a part of window(), on the same steps.
class ICPPKernel : public IKernel {
public:
    virtual const char* name() const = 0;

    virtual void run(const Window& window, const ThreadInfo& info);
    /// For a window split along X and Y. `thread_locator` gives the part's place in that grid, as [place, count).
    virtual void run_nd(const Window& window, const ThreadInfo& info, const Window& thread_locator);
    virtual void run_op(ITensorPack& tensors, const Window& window, const ThreadInfo& info);

protected:
    /// What a scheduler calls when the window is empty, so that a kernel which was never configured can say so.
    virtual void on_empty_window() const {}
    /// What a scheduler calls before it runs all of window() in several parts.
    virtual void before_parts() const {}

private:
    friend class IScheduler;
};

} // namespace weft
