#pragma once

#include <weft/core/signal_options.hpp>

// The options of the facade's Fourier transforms.
namespace weft {

enum class FFTDirection { Forward, Inverse };

struct FFT1DInfo {
    unsigned axis = 0;
    FFTDirection direction = FFTDirection::Forward;
    FftScaling scaling = FftScaling::backward;
};

struct FFT2DInfo {
    unsigned axis0 = 0;
    unsigned axis1 = 1;
    FFTDirection direction = FFTDirection::Forward;
    FftScaling scaling = FftScaling::backward;
};

} // namespace weft
