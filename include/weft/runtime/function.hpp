#pragma once

#include <weft/runtime/scheduler.hpp>

namespace weft {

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
    // A kernel has a `prepare` too, for its arguments.
    using IFunction::prepare;
    using Kernel::configure;
    using Kernel::validate;

    void run() override { Scheduler::get().schedule(this, Window::DimY); }

private:
    using Kernel::run;
};

} // namespace weft
