#pragma once

// The typed layer with Fourier transforms, FIR filters and oscillators. Their kernels are in <weft/runtime.hpp>.

#include <weft/ops/signal/fft.hpp>
#include <weft/ops/signal/fft_convolution.hpp>
#include <weft/ops/signal/fir.hpp>
#include <weft/ops/signal/frames.hpp>
#include <weft/ops/signal/oscillator.hpp>
#include <weft/weft.hpp>
