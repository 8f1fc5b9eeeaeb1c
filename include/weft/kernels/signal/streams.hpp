#pragma once

#include <weft/core/fir_filter.hpp>
#include <weft/core/oscillator.hpp>
#include <weft/kernels/kernel_taking.hpp>

// Each run of these takes the next block of a signal, and moves on an object of the caller's, which must outlive the
// kernel. Kernels for blocks of several lengths may share it. They run on one thread, and a run that fails leaves the
// object as it was. A complex input has two channels of F32 or S16.
namespace weft {

/// The block has one axis, and the filter's type of samples. The output has its `output_length` at the time of the run.
/// At equal rates it may work in place.
struct FIRKernel : detail::KernelTaking<FIRKernel, detail::Input, detail::Output, AnyFirFilter*> {
    static constexpr const char* kernel_name = "FIRKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, AnyFirFilter* filter);
};

/// Each row of a real or complex input, times the oscillator's next samples. It may work in place. With a null input it
/// writes those samples to an output that has a shape.
struct OscillatorKernel : detail::KernelTaking<OscillatorKernel, detail::Input, detail::Output, Oscillator*> {
    static constexpr const char* kernel_name = "OscillatorKernel";
    static detail::Prepared prepare(const ITensorInfo* input, const ITensorInfo* output, Oscillator* oscillator);
};

} // namespace weft
