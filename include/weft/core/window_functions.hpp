#pragma once

#include <weft/core/fault.hpp>
#include <weft/core/phasor.hpp>
#include <weft/core/totals.hpp>

#include <numbers>
#include <span>

// Windows for spectra, and filters made of them. They are computed in doubles, and have the same bits everywhere.
namespace weft {

/// As SciPy defines them.
enum class WindowFunction { rectangular, hann, hamming, blackman, blackman_harris, flat_top };

enum class WindowSymmetry {
    periodic,  ///< For spectra: one period, so the last sample mirrors the second.
    symmetric, ///< For filters: the last sample mirrors the first.
};

namespace detail {

inline constexpr std::array<std::array<double, 5>, 6> window_cosines{
    {{1},
     {0.5, -0.5},
     {0.54, -0.46},
     {0.42, -0.5, 0.08},
     {0.35875, -0.48829, 0.14128, -0.01168},
     {0.21557895, -0.41663158, 0.277263158, -0.083578947, 0.006947368}}};

constexpr Fault check_window_function(WindowFunction function) {
    return check_choice(function, WindowFunction::flat_top, "the window function is {}; wanted a WindowFunction");
}

inline double window_sample(WindowFunction function, Index k, Index length, WindowSymmetry symmetry) {
    if (length == 1) {
        return 1;
    }
    const Index period = symmetry == WindowSymmetry::periodic ? length : length - 1;
    double sum = 0;
    for (Index harmonic = 0; const double weight : window_cosines[static_cast<std::size_t>(function)]) {
        sum += weight == 0 ? 0 : unfused(weight * root_of_unity(harmonic * k, period).real);
        ++harmonic;
    }
    return sum;
}

} // namespace detail

[[nodiscard]] inline Status fill_window(std::span<float> window, WindowFunction function,
                                        WindowSymmetry symmetry = WindowSymmetry::periodic) {
    if (const detail::Fault fault = detail::check_window_function(function)) {
        return detail::failure("fill_window: ", fault);
    }
    if (symmetry != WindowSymmetry::periodic && symmetry != WindowSymmetry::symmetric) {
        return detail::failure("fill_window: the symmetry is ", static_cast<int>(symmetry),
                               "; wanted periodic or symmetric");
    }
    for (Index k = 0; float& sample : window) {
        sample = static_cast<float>(detail::window_sample(function, k++, std::ssize(window), symmetry));
    }
    return {};
}

/// The taps of a windowed sinc, whose gain is `gain` at 0 Hz and half of that at `cutoff`, in cycles for each sample:
/// above 0, and up to 0.5. An interpolator needs its factor as the gain.
[[nodiscard]] inline Status fill_low_pass(std::span<float> taps, double cutoff,
                                          WindowFunction function = WindowFunction::hamming, double gain = 1) {
    using namespace detail;
    if (const Fault fault = check_window_function(function)) {
        return failure("fill_low_pass: ", fault);
    }
    if (!(cutoff > 0) || cutoff > 0.5) {
        return failure("fill_low_pass: the cutoff is ", cutoff,
                       "; wanted cycles for each sample, above 0 and up to 0.5");
    }
    const Index count = std::ssize(taps);
    const auto tap = [&](Index k) {
        const auto half_samples = static_cast<std::uint64_t>(magnitude_of(2 * k - count + 1));
        const double sine = phasor_at(static_cast<std::uint64_t>(cutoff * 0x1p63) * half_samples).imaginary;
        const double angle = std::numbers::pi * cutoff * static_cast<double>(half_samples);
        const double sinc = angle < 1e-6 ? 1 : sine / angle;
        return unfused(sinc * window_sample(function, k, count, WindowSymmetry::symmetric));
    };
    double sum = 0;
    for (Index k = 0; k < count; ++k) {
        sum += tap(k);
    }
    if (std::abs(sum) <= 1e-9) {
        return failure("fill_low_pass: ", count, " taps are all 0 under that window; wanted more");
    }
    if (!(std::abs(gain / sum) <= std::numeric_limits<float>::max() / 2)) {
        return failure("fill_low_pass: the gain is ", gain, "; wanted one whose taps fit floats");
    }
    for (Index k = 0; float& one : taps) {
        one = static_cast<float>(tap(k++) / sum * gain);
    }
    return {};
}

} // namespace weft
