#pragma once

#include <weft/core/element.hpp>
#include <weft/core/fault.hpp>

// The options of transforms and filters of signals. Both layers use them.
namespace weft {

/// Which transforms divide by the length. The first three are NumPy's `norm`.
enum class FftScaling {
    backward, ///< The inverse.
    ortho,    ///< Both, by its root.
    forward,
    none, ///< As in FFTW.
};

/// Which part of a convolution is kept, as in SciPy.
enum class ConvolutionMode {
    full,  ///< Wherever signal and kernel overlap.
    same,  ///< The signal's shape, from the middle of that.
    valid, ///< Wherever the kernel lies inside the signal. A shorter signal gives nothing.
};

/// A filter puts `interpolation` - 1 zeros after each sample, and keeps the first of each `decimation` results. Each is
/// from 1 to 65536.
struct FirRates {
    Index interpolation = 1;
    Index decimation = 1;

    bool operator==(const FirRates&) const = default;
};

namespace detail {

template <class T>
concept FloatSample = OneOf<T, float, std::complex<float>>;

constexpr Fault check_scaling(FftScaling scaling) {
    return check_choice(scaling, FftScaling::none, "the scaling is {}; wanted backward, ortho, forward or none");
}

constexpr Fault check_mode(ConvolutionMode mode) {
    return check_choice(mode, ConvolutionMode::valid, "the mode is {}; wanted full, same or valid");
}

} // namespace detail
} // namespace weft
