#pragma once

#include <weft/runtime/scheduler.hpp>

namespace weft {

class IMemoryManager;
class IWeightsManager;

/// Work that is configured once and run any number of times.
class IFunction {
public:
    virtual ~IFunction() = default;

    virtual void run() = 0;
    /// Does ahead of time what only the first run needs.
    virtual void prepare() {}

protected:
    IFunction() = default;
    IFunction(const IFunction&) = default;
    IFunction(IFunction&&) = default;
    IFunction& operator=(const IFunction&) = default;
    IFunction& operator=(IFunction&&) = default;
};

/// A kernel run by the process-wide scheduler. `validate` and `configure` take what the kernel's do.
template <class Kernel>
class Function : public IFunction, private Kernel {
public:
    Function() = default;
    /// It needs neither: its scratch is that of the thread which runs it, and all functions share that.
    Function(const std::shared_ptr<IMemoryManager>& /*memory*/, IWeightsManager* /*weights*/ = nullptr) {}

    using Kernel::configure;
    using Kernel::validate;

    void prepare() override {
        if constexpr (requires(const Kernel& kernel) { kernel.pack_weights(); }) {
            if (Kernel::is_window_configured()) {
                Kernel::pack_weights();
            }
        }
    }

    void run() override {
        IScheduler& scheduler = Scheduler::get();
        if constexpr (requires(const Kernel& kernel) { kernel.shares_own_work(); }) {
            // A user's `schedule` would not lend it the threads.
            if (Kernel::shares_own_work()) {
                Kernel::run(Kernel::window(), {0, 1, &scheduler.cpu_info(), &scheduler});
                return;
            }
        }
        scheduler.schedule(this, Window::DimY);
    }

private:
    using Kernel::run;
};

} // namespace weft
