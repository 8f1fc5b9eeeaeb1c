#pragma once

#include <weft/acl/access_window.hpp>

// ACL's bases for a user's own kernels and functions. Their heirs use the members by these names.
namespace arm_compute {

/// One input and one output of the same shape, taken `step` elements of a row at a time.
class ICPPSimpleKernel : public ICPPKernel {
protected:
    /// Pads both to whole steps. Throws Error, with nothing changed, if one is frozen without that room.
    void configure(const ITensor* input, ITensor* output, unsigned step, bool border_undefined = false,
                   const BorderSize& border = {}) {
        validate(input == nullptr ? nullptr : input->info(), output == nullptr ? nullptr : output->info(), step,
                 border_undefined, border)
            .throw_if_error();
        Window whole = calculate_max_window(*input->info(), Steps(step), border_undefined, border);
        AccessWindowHorizontal written(output->info(), 0, step);
        update_window_and_padding(whole, AccessWindowHorizontal(input->info(), 0, step), written);
        written.set_valid_region(whole, input->info()->valid_region(), border_undefined, border);
        ICPPKernel::configure(whole);
        _input = input;
        _output = output;
    }

    static Status validate(const ITensorInfo* input, const ITensorInfo* output, unsigned step,
                           bool border_undefined = false, const BorderSize& border = {}) {
        if (input == nullptr || output == nullptr || step == 0) {
            return weft::detail::failure(
                "ICPPSimpleKernel: a tensor is null, or the step is 0; wanted both, and a step");
        }
        Window whole = calculate_max_window(*input, Steps(step), border_undefined, border);
        for (TensorInfo info : {TensorInfo(*input), TensorInfo(*output)}) {
            if (AccessWindowHorizontal(&info, 0, step).update_window_if_needed(whole)) {
                return weft::detail::failure("ICPPSimpleKernel: ", info, " has memory, and no room for steps of ", step,
                                             "; wanted it padded, or allocated after configure");
            }
        }
        return {};
    }

    const ITensor* _input = nullptr;
    ITensor* _output = nullptr;
};

using INESimpleKernel = ICPPSimpleKernel;

/// Runs `_kernel`.
class INESimpleFunctionNoBorder : public IFunction {
public:
    void run() override { Scheduler::get().schedule(_kernel.get(), Window::DimY); }

protected:
    std::unique_ptr<INEKernel> _kernel;
};

using ICPPSimpleFunction = INESimpleFunctionNoBorder;

/// Runs `_border_handler`, if it is configured, and then `_kernel`.
class INESimpleFunction : public INESimpleFunctionNoBorder {
public:
    void run() final {
        if (_kernel != nullptr && _border_handler.is_window_configured()) {
            Scheduler::get().schedule(&_border_handler, Window::DimZ);
        }
        INESimpleFunctionNoBorder::run();
    }

protected:
    /// A kernel in ACL 20.08, and a pointer to one in 21.02.
    struct BorderHandler : weft::FillBorderKernel {
        BorderHandler& operator=(std::unique_ptr<weft::FillBorderKernel> kernel) {
            weft::FillBorderKernel::operator=(kernel == nullptr ? weft::FillBorderKernel() : std::move(*kernel));
            return *this;
        }
        weft::FillBorderKernel* operator->() { return this; }
    };

    BorderHandler _border_handler;
};

} // namespace arm_compute
